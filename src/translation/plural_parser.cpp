#include "plural_parser.hpp"

#include <keel/core/error.hpp>

#include <fmt/core.h>

#include <algorithm>
#include <array>
#include <charconv>

namespace keel::translation {
namespace {

using Operation = PluralRule::Operation;

// These bound the recursion of the parser and of the evaluation. No language's rule comes near them.
constexpr int MAX_NESTING = 64;
constexpr std::size_t MAX_NODES = 500;

constexpr std::uint64_t LAST_COUNT_TRIED = 1000;

struct Operator {
    std::string_view symbol;
    Operation operation;
    int precedence;
};

/// A symbol comes before any that it starts with.
constexpr std::array<Operator, 13> OPERATORS{{
    {"||", Operation::Or, 1},
    {"&&", Operation::And, 2},
    {"==", Operation::Equal, 3},
    {"!=", Operation::Unequal, 3},
    {"<=", Operation::LessOrEqual, 4},
    {">=", Operation::GreaterOrEqual, 4},
    {"<", Operation::Less, 4},
    {">", Operation::Greater, 4},
    {"+", Operation::Add, 5},
    {"-", Operation::Subtract, 5},
    {"*", Operation::Multiply, 6},
    {"/", Operation::Divide, 6},
    {"%", Operation::Remainder, 6},
}};

void skip_blanks(std::string_view& text) {
    text.remove_prefix(std::min(text.find_first_not_of(" \t"), text.size()));
}

std::optional<std::uint64_t> take_number(std::string_view& text) {
    skip_blanks(text);
    std::uint64_t number = 0;
    const auto [end, error] = std::from_chars(text.data(), text.data() + text.size(), number);
    if (error != std::errc()) return std::nullopt;
    text.remove_prefix(static_cast<std::size_t>(end - text.data()));
    return number;
}

/// Each step returns the place of the node that it made.
class ExpressionParser {
public:
    explicit ExpressionParser(std::string_view text) : rest_(text) {}

    std::vector<PluralRule::Node> parse() {
        conditional(0);
        if (!take(";") && !rest_.empty()) fail("an operator");
        return std::move(nodes_);
    }

private:
    [[noreturn]] void fail(std::string_view expected) const {
        constexpr std::size_t QUOTED_SIZE = 20;
        if (rest_.empty())
            throw Error(fmt::format("the plural expression ends where {} should be", expected));
        throw Error(fmt::format("the plural expression has \"{}\" where {} should be",
                                rest_.substr(0, QUOTED_SIZE), expected));
    }

    bool take(std::string_view symbol) {
        skip_blanks(rest_);
        if (!rest_.starts_with(symbol)) return false;
        rest_.remove_prefix(symbol.size());
        return true;
    }

    std::size_t add(const PluralRule::Node& node) {
        if (nodes_.size() == MAX_NODES)
            throw Error(fmt::format("the plural expression has more than {} terms", MAX_NODES));
        nodes_.push_back(node);
        return nodes_.size() - 1;
    }

    std::size_t conditional(int depth) {
        const std::size_t condition = binary(1, depth);
        if (!take("?")) return condition;
        const std::size_t if_true = conditional(depth + 1);
        if (!take(":")) fail("a colon");
        const std::size_t if_false = conditional(depth + 1);
        return add(
            {.operation = Operation::Choose, .first = condition, .second = if_true, .third = if_false});
    }

    std::size_t binary(int least_precedence, int depth) {
        std::size_t left = operand(depth);
        while (true) {
            skip_blanks(rest_);
            const auto is_next = [&](const Operator& known) { return rest_.starts_with(known.symbol); };
            const auto next = std::ranges::find_if(OPERATORS, is_next); // NOLINT(readability-qualified-auto)
            if (next == OPERATORS.end() || next->precedence < least_precedence) return left;
            rest_.remove_prefix(next->symbol.size());
            const std::size_t right = binary(next->precedence + 1, depth);
            left = add({.operation = next->operation, .first = left, .second = right});
        }
    }

    std::size_t operand(int depth) {
        if (depth > MAX_NESTING)
            throw Error(fmt::format("the plural expression is nested more than {} deep", MAX_NESTING));
        if (take("n")) return add({.operation = Operation::Count});
        if (take("!")) return add({.operation = Operation::Not, .first = operand(depth + 1)});
        if (const auto number = take_number(rest_)) return add({.number = *number});
        if (!take("(")) fail("n or a number");
        const std::size_t inner = conditional(depth + 1);
        if (!take(")")) fail("a closing parenthesis");
        return inner;
    }

    std::string_view rest_;
    std::vector<PluralRule::Node> nodes_;
};

std::string_view after(std::string_view name, std::string_view field) {
    const std::size_t at = field.find(name);
    if (at == std::string_view::npos)
        throw Error(
            fmt::format("Plural-Forms lacks \"{}\". English has \"nplurals=2; plural=n != 1;\"", name));
    return field.substr(at + name.size());
}

} // namespace

PluralRule parse_plural_forms(std::string_view field) {
    std::string_view digits = after("nplurals=", field);
    const std::uint64_t form_count = take_number(digits).value_or(0);
    if (form_count == 0) throw Error("nplurals must be a number above zero");

    PluralRule rule{ExpressionParser(after("plural=", field)).parse(), form_count};
    for (std::uint64_t count = 0; count <= LAST_COUNT_TRIED; ++count) {
        const std::optional<std::uint64_t> form = rule.form_for(count);
        if (!form) throw Error(fmt::format("the plural expression divides by zero when n is {}", count));
        if (*form >= form_count) {
            throw Error(fmt::format("the plural expression gives {} when n is {}, but nplurals is {}",
                                    static_cast<std::int64_t>(*form), count, form_count));
        }
    }
    return rule;
}

} // namespace keel::translation
