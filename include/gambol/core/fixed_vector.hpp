#pragma once

#include <cassert>
#include <cstddef>
#include <initializer_list>
#include <new>
#include <type_traits>

namespace gambol {

/// A list of at most `Capacity` items that never allocates and copies like a plain struct. Making an empty one costs
/// nothing, however large its capacity.
template <class T, std::size_t Capacity> class FixedVector {
    static_assert(std::is_trivially_copyable_v<T>);

public:
    using value_type = T;
    using iterator = T*;
    using const_iterator = const T*;

    FixedVector() {}  // NOLINT(modernize-use-equals-default): a defaulted one would zero all the storage.
    FixedVector(std::initializer_list<T> items) {
        assert(items.size() <= Capacity);
        for (const T& item : items) {
            push_back(item);
        }
    }

    [[nodiscard]] static constexpr std::size_t capacity() { return Capacity; }
    [[nodiscard]] std::size_t size() const { return size_; }
    [[nodiscard]] bool empty() const { return size_ == 0; }
    [[nodiscard]] bool full() const { return size_ == Capacity; }

    [[nodiscard]] T* data() { return storage_.items; }
    [[nodiscard]] const T* data() const { return storage_.items; }
    [[nodiscard]] T* begin() { return data(); }
    [[nodiscard]] const T* begin() const { return data(); }
    [[nodiscard]] T* end() { return data() + size_; }
    [[nodiscard]] const T* end() const { return data() + size_; }
    [[nodiscard]] T& operator[](std::size_t index) {
        assert(index < size_);
        return data()[index];
    }
    [[nodiscard]] const T& operator[](std::size_t index) const {
        assert(index < size_);
        return data()[index];
    }
    [[nodiscard]] T& back() { return (*this)[size_ - 1]; }
    [[nodiscard]] const T& back() const { return (*this)[size_ - 1]; }

    [[nodiscard]] bool contains(const T& wanted) const {
        const T* item = begin();
        while (item != end() && !(*item == wanted)) {
            ++item;
        }
        return item != end();
    }

    /// Returns false, and changes nothing, when full.
    bool push_back(const T& item) {
        if (full()) {
            return false;
        }
        new (static_cast<void*>(data() + size_++)) T(item);
        return true;
    }
    /// Works like `push_back`, but constructs the item in place.
    template <class... Arguments> bool emplace_back(const Arguments&... arguments) {
        if (full()) {
            return false;
        }
        new (static_cast<void*>(data() + size_++)) T{arguments...};
        return true;
    }
    void pop_back() {
        assert(size_ > 0);
        --size_;
    }
    /// Keeps the other items in order.
    void erase_at(std::size_t index) {
        for (std::size_t next = index + 1; next < size_; ++next) {
            data()[next - 1] = data()[next];
        }
        pop_back();
    }
    void clear() { size_ = 0; }
    /// `count` <= `Capacity`. New items have their defaults.
    void resize(std::size_t count) {
        assert(count <= Capacity);
        while (size_ < count && !full()) {
            push_back(T{});
        }
        size_ = count;
    }

    [[nodiscard]] friend bool operator==(const FixedVector& a, const FixedVector& b) {
        bool same = a.size_ == b.size_;
        for (std::size_t index = 0; same && index < a.size_; ++index) {
            same = a[index] == b[index];
        }
        return same;
    }

private:
    union Storage {
        Storage() {}  // NOLINT(modernize-use-equals-default): leaves the items unconstructed.
        T items[Capacity];
    };

    std::size_t size_ = 0;
    Storage storage_;
};

}  // namespace gambol
