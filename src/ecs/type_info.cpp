#include <keel/ecs/type_info.hpp>

#include <utility>

namespace keel::detail {
namespace {

const ListedType*& head_of_list() {
    static const ListedType* head = nullptr;
    return head;
}

} // namespace

ListedType::ListedType(const ComponentType* as_component, const ResourceType* as_resource) noexcept
    : component(as_component), resource(as_resource), next(std::exchange(head_of_list(), this)) {}

ListedType::ListedType(std::unique_ptr<EventLog> (*as_event)()) noexcept
    : make_event_log(as_event), next(std::exchange(head_of_list(), this)) {}

const ListedType* ListedType::first() {
    return head_of_list();
}

} // namespace keel::detail
