#include "messages.hpp"

#include <algorithm>

namespace keel::translation {
namespace {

/// As in gettext, the numbers are unsigned, and `&&`, `||` and `?:` skip what they do not need.
struct Evaluation {
    const PluralRule& rule;
    std::uint64_t count = 0;
    bool has_divided_by_zero = false;

    std::uint64_t value_of(std::size_t index) {
        using enum PluralRule::Operation;
        const PluralRule::Node& node = rule.nodes[index];
        if (node.operation == Number) return node.number;
        if (node.operation == Count) return count;

        const std::uint64_t left = value_of(node.first);
        if (node.operation == Not) return left == 0;
        if (node.operation == Choose) return value_of(left != 0 ? node.second : node.third);
        if (node.operation == Or) return left != 0 || value_of(node.second) != 0;
        if (node.operation == And) return left != 0 && value_of(node.second) != 0;

        const std::uint64_t right = value_of(node.second);
        switch (node.operation) {
        case Equal: return left == right;
        case Unequal: return left != right;
        case Less: return left < right;
        case LessOrEqual: return left <= right;
        case Greater: return left > right;
        case GreaterOrEqual: return left >= right;
        case Add: return left + right;
        case Subtract: return left - right;
        case Multiply: return left * right;
        default: break;
        }
        if (right != 0) return node.operation == Divide ? left / right : left % right;
        has_divided_by_zero = true;
        return 0;
    }
};

} // namespace

std::optional<std::uint64_t> PluralRule::form_for(std::uint64_t count) const {
    Evaluation evaluation{*this, count};
    const std::uint64_t form = evaluation.value_of(nodes.size() - 1);
    return evaluation.has_divided_by_zero ? std::nullopt : std::optional(form);
}

std::string_view Messages::find(std::string_view key, std::optional<std::uint64_t> count) const {
    const auto found =
        std::ranges::partition_point(sorted, [&](const Message& message) { return message.key < key; });
    if (found == sorted.end() || found->key != key) return {};
    if (!count) return found->forms.front();
    if (!found->is_plural) return {};
    const std::optional<std::uint64_t> form = rule.form_for(*count);
    if (!form || *form >= found->forms.size()) return {};
    return found->forms[static_cast<std::size_t>(*form)];
}

} // namespace keel::translation
