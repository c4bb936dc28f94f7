#pragma once

#include <keel/core/reflect.hpp>

#include <algorithm>
#include <initializer_list>
#include <memory>
#include <vector>

namespace keel {

/// A list that is replaced rather than edited. Copies share their elements, so a thousand colliders can use
/// one mesh, and physics sees that it has not changed without reading it.
template <class T>
class SharedList {
public:
    using value_type = T;
    using const_iterator = const T*;

    SharedList() = default;
    SharedList(std::vector<T> elements) : elements_(std::make_shared<std::vector<T>>(std::move(elements))) {}
    SharedList(std::initializer_list<T> elements) : SharedList(std::vector<T>(elements)) {}

    std::size_t size() const { return elements_ ? elements_->size() : 0; }
    bool empty() const { return size() == 0; }
    const T* begin() const { return elements_ ? elements_->data() : nullptr; }
    const T* end() const { return begin() + size(); }
    const T& operator[](std::size_t index) const { return begin()[index]; }

    bool operator==(const SharedList& other) const {
        return elements_ == other.elements_ || std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    friend struct Reflect<SharedList>;
    std::shared_ptr<std::vector<T>> elements_;
};

/// `resize` always gives the list elements of its own, so code that writes through a schema calls it first.
template <class T>
struct Reflect<SharedList<T>> {
    using Self = SharedList<T>;

    static void resize(void* list, std::size_t size) {
        Self& self = *static_cast<Self*>(list);
        std::vector<T> elements(self.begin(), self.end());
        elements.resize(size);
        self = std::move(elements);
    }

    static Schema schema() {
        return make_schema<Self>(shape::List{
            .element = schema_of<T>,
            .size = [](const void* list) { return static_cast<const Self*>(list)->size(); },
            .resize = resize,
            .locate = [](void* list, std::size_t index) -> void* {
                return &(*static_cast<Self*>(list)->elements_)[index];
            },
        });
    }
};

} // namespace keel
