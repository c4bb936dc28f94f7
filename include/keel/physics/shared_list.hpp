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
    SharedList(std::vector<T> elements) : shared_(std::make_shared<Shared>(std::move(elements))) {}
    SharedList(std::initializer_list<T> elements) : SharedList(std::vector<T>(elements)) {}

    std::size_t size() const { return shared_ ? shared_->elements.size() : 0; }
    bool empty() const { return size() == 0; }
    const T* begin() const { return shared_ ? shared_->elements.data() : nullptr; }
    const T* end() const { return begin() + size(); }
    const T& operator[](std::size_t index) const { return begin()[index]; }

    bool operator==(const SharedList& other) const {
        return shared_ == other.shared_ || std::equal(begin(), end(), other.begin(), other.end());
    }

private:
    friend struct Reflect<SharedList>;

    struct Shared {
        explicit Shared(std::vector<T> given) : elements(std::move(given)) {}

        std::vector<T> elements;
        std::atomic<std::uint64_t> hash = 0;
    };

    std::shared_ptr<Shared> shared_;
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
                return &static_cast<Self*>(list)->shared_->elements[index];
            },
            .shared_hash = [](const void* list) -> std::atomic<std::uint64_t>& {
                return static_cast<const Self*>(list)->shared_->hash;
            },
        });
    }
};

} // namespace keel
