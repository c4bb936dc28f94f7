#pragma once

#include <cstdint>
#include <optional>
#include <string>
#include <string_view>
#include <vector>

namespace keel::translation {

/// A Plural-Forms expression, as a tree whose root is the last node.
struct PluralRule {
    enum class Operation : std::uint8_t {
        Number,
        Count,
        Not,
        Choose,
        Or,
        And,
        Equal,
        Unequal,
        Less,
        LessOrEqual,
        Greater,
        GreaterOrEqual,
        Add,
        Subtract,
        Multiply,
        Divide,
        Remainder,
    };
    struct Node {
        Operation operation = Operation::Number;
        std::uint64_t number = 0;
        /// The operands' places among the nodes.
        std::size_t first = 0;
        std::size_t second = 0;
        std::size_t third = 0;
    };

    std::vector<Node> nodes{};
    std::uint64_t form_count = 0;

    /// Nothing after a division by zero. It may be past the last form.
    std::optional<std::uint64_t> form_for(std::uint64_t count) const;
};

struct Message {
    /// The context and the source text, as a phrase holds them.
    std::string key{};
    std::vector<std::string> forms{};
    bool is_plural = false;
};

/// The translations of a catalog that are fit to be shown.
struct Messages {
    /// In the order of their keys.
    std::vector<Message> sorted{};
    /// It has nodes if any message is plural.
    PluralRule rule{};
    bool is_right_to_left = false;

    /// Empty if there is no translation. Only a plural phrase has a count.
    std::string_view find(std::string_view key, std::optional<std::uint64_t> count) const;
};

} // namespace keel::translation
