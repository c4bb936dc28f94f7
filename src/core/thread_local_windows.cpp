// MinGW's GCC reaches each thread_local through a call that takes a lock and saves the last error, and every
// command and random number reads one. The linker sends those calls here, where a thread remembers the
// answers.
#include <pthread.h>
#include <windows.h>
#include <winternl.h>

#include <array>
#include <atomic>
#include <cstddef>
#include <cstdlib>

namespace keel_thread_local {

/// What GCC keeps for one variable.
struct Variable {
    std::size_t size;
    std::size_t alignment;
    /// From 1, and zero until its first use.
    std::atomic<std::size_t> number;
};

/// By number. A program's later variables take the long way.
using Addresses = std::array<void*, 128>;

namespace {

constinit DWORD slot = TLS_OUT_OF_INDEXES;
constinit pthread_key_t owner{};

bool has_slot() {
    return slot < TLS_MINIMUM_AVAILABLE;
}

/// As TlsGetValue, without its call and its clearing of the last error.
Addresses* addresses_of_thread() {
    // GCC takes the address within the GS segment for one near null.
#pragma GCC diagnostic push
#pragma GCC diagnostic ignored "-Warray-bounds"
    return static_cast<Addresses*>(NtCurrentTeb()->TlsSlots[slot]);
#pragma GCC diagnostic pop
}

void end_thread(void* addresses) {
    TlsSetValue(slot, nullptr);
    std::free(addresses);
}

[[gnu::constructor]] void take_slot() {
    if (pthread_key_create(&owner, end_thread) == 0) slot = TlsAlloc();
}

} // namespace

// NOLINTNEXTLINE(readability-identifier-naming): the linker's --wrap gives these names.
extern "C" void* __real___emutls_get_address(Variable* variable);

[[gnu::noinline]] static void* find_and_remember(Variable* variable) {
    void* address = __real___emutls_get_address(variable);
    const std::size_t number = variable->number;
    if (!has_slot() || number >= std::tuple_size_v<Addresses>) return address;
    if (!addresses_of_thread()) {
        const DWORD last_error = GetLastError();
        // Not operator new, which a game may replace with one that uses a thread_local.
        void* made = std::calloc(1, sizeof(Addresses));
        TlsSetValue(slot, made);
        pthread_setspecific(owner, made);
        SetLastError(last_error);
    }
    if (Addresses* addresses = addresses_of_thread()) (*addresses)[number] = address;
    return address;
}

// NOLINTNEXTLINE(readability-identifier-naming)
extern "C" void* __wrap___emutls_get_address(Variable* variable) {
    const Addresses* addresses = has_slot() ? addresses_of_thread() : nullptr;
    const std::size_t number = variable->number.load(std::memory_order_relaxed);
    void* address = addresses && number < addresses->size() ? (*addresses)[number] : nullptr;
    return address ? address : find_and_remember(variable);
}

} // namespace keel_thread_local
