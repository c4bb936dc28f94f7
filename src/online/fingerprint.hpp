// What must be the same for two programs to compute one world, as far as it can be told beforehand.
#pragma once

#include "input_codec.hpp"

#include <keel/online/online.hpp>

#include <set>

namespace keel::online {

/// The names of the files that the simulation has loaded so far.
std::set<std::string> loaded_files(World& world);

class Fingerprint {
public:
    /// It reads the game's asset and scene folders, and those of `loaded_at_start` that lie elsewhere.
    Fingerprint(World& world, const AppConfig& config, const OnlineOptions& options, const InputCodec& codec,
                const std::set<std::string>& loaded_at_start);

    const std::vector<net::Trait>& traits() const { return traits_; }
    /// Throws if restoring it would open a file that is not one of those assets.
    void check_files_of(const Snapshot& snapshot) const;

private:
    WorldRef world_;
    /// A hash of each, by its name.
    std::map<std::string, std::uint64_t> assets_;
    std::vector<net::Trait> traits_;
};

} // namespace keel::online
