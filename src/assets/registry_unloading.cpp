// An asset stays while the game holds it, or an asset that stays uses it. Files can name each other in a
// circle, so counting users is not enough: what lost a user is examined along with all that it leads to.
#include "assets/registry.hpp"

#include <utility>

namespace keel::detail {

void AssetRegistry::unload(AssetKey key) {
    if (const AssetEntry* whole = find_whole(key)) erase(whole->key);
    free_unused();
}

const AssetEntry* AssetRegistry::find_whole(AssetKey key) const {
    const AssetEntry* entry = find(key);
    return entry ? &whole_of(*entry) : nullptr;
}

void AssetRegistry::set_uses(AssetEntry& entry, std::vector<AssetKey> uses) {
    for (const AssetKey used : uses) ++user_counts_[used];
    for (const AssetKey used : std::exchange(entry.uses, std::move(uses))) release(used);
}

void AssetRegistry::release(AssetKey used) {
    if (--user_counts_[used] == 0) user_counts_.erase(used);
    released_.push_back(used);
}

void AssetRegistry::end_loans(const World& world) {
    for (auto at = loans_.begin(); at != loans_.end();) {
        if (!at->second.has_ended(world)) {
            ++at;
            continue;
        }
        const auto ended = loans_.extract(at++);
        for (const AssetKey used : ended.mapped().assets) release(used);
        free_unused();
    }
}

void AssetRegistry::note_restore() {
    for (auto& [file, loan] : loans_) loan.note_restore();
}

void AssetRegistry::erase(AssetKey whole) {
    AssetEntry& entry = entries_.at(whole);
    forget_request(whole);
    set_files(entry, {});
    set_uses(entry, {});
    for (const AssetKey part : entry.parts) entries_.erase(part);
    entries_.erase(whole);
}

int AssetRegistry::count_claims(const AssetEntry& whole) const {
    const auto claims_on = [&](AssetKey key) {
        const auto users = user_counts_.find(key);
        return (entries_.at(key).is_held ? 1 : 0) + (users == user_counts_.end() ? 0 : users->second);
    };
    int claims = claims_on(whole.key);
    for (const AssetKey part : whole.parts) claims += claims_on(part);
    return claims;
}

void AssetRegistry::free_unused() {
    // Each suspect, with the claims on it that come from no suspect.
    std::unordered_map<const AssetEntry*, int> suspects;
    std::vector<const AssetEntry*> to_visit;
    const auto suspect = [&](AssetKey key, int own_claims) {
        const AssetEntry* whole = find_whole(key);
        if (!whole) return;
        const auto [at, is_new] = suspects.try_emplace(whole);
        if (is_new) {
            at->second = count_claims(*whole);
            to_visit.push_back(whole);
        }
        at->second -= own_claims;
    };
    const auto visit_uses = [&](auto visit) {
        while (!to_visit.empty()) {
            const AssetEntry* user = to_visit.back();
            to_visit.pop_back();
            for (const AssetKey used : user->uses) visit(used);
        }
    };
    for (const AssetKey key : released_) suspect(key, 0);
    visit_uses([&](AssetKey used) { suspect(used, 1); });

    for (const auto& [whole, claims] : suspects) {
        if (claims > 0) to_visit.push_back(whole);
    }
    for (const AssetEntry* claimed : to_visit) suspects.erase(claimed);
    visit_uses([&](AssetKey used) {
        if (const AssetEntry* whole = find_whole(used); suspects.erase(whole) > 0) to_visit.push_back(whole);
    });

    for (const auto& [whole, claims] : suspects) erase(whole->key);
    released_.clear();
}

} // namespace keel::detail
