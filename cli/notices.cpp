#include "notices.hpp"

#include "console.hpp"
#include "installation.hpp"
#include "process.hpp"

#include <keel/assets/files.hpp>

#include <fmt/core.h>

#include <map>

namespace keel::cli {
namespace fs = std::filesystem;
namespace {

/// From a real file's name to its package, as "libfmt9:amd64". One search for all, since each reads the whole
/// of dpkg's database.
std::map<fs::path, std::string> packages_of(EventLoop& loop, std::span<const SharedLibrary> libraries) {
    if (libraries.empty() || !fs::exists("/var/lib/dpkg")) return {};
    std::vector<std::string> search{"dpkg-query", "--search"};
    for (const SharedLibrary& library : libraries) {
        // dpkg may know a file in /usr/lib by its older path in /lib.
        const std::string file = fs::canonical(library.file).string();
        search.push_back(file);
        if (file.starts_with("/usr/")) search.push_back(file.substr(4));
    }
    std::map<fs::path, std::string> packages;
    for (const std::string& line : query_lines(loop, search)) {
        if (const std::size_t end = line.find(": /"); end != std::string::npos)
            packages[fs::weakly_canonical(line.substr(end + 2))] = line.substr(0, end);
    }
    return packages;
}

/// Debian's notices point to the common licences instead of quoting them.
void copy_cited_licences(const fs::path& folder) {
    std::string notices;
    for (const fs::directory_entry& notice : fs::directory_iterator(folder))
        notices += read_whole_file(notice.path());
    std::error_code absent;
    for (const fs::directory_entry& licence : fs::directory_iterator("/usr/share/common-licenses", absent)) {
        const fs::path cited = "common-licenses" / licence.path().filename();
        if (notices.find(cited.string()) != std::string::npos)
            write_file_atomically(folder / cited, read_whole_file(licence.path()));
    }
}

void warn_of_missing_notice(const fs::path& library) {
    print_warning(fmt::format("found no licence notice for {}. Add it to keel_game's DATA before you ship",
                              library.string()));
}

} // namespace

void write_notices(EventLoop& loop, std::span<const SharedLibrary> libraries, const fs::path& folder) {
    fs::copy(notices_folder(), folder);
    std::string index =
        "This game is made with Keel. This folder has the notices of the code and the font that\n"
        "are compiled into it, and of the libraries in lib/, which you may replace. Each is\n"
        "listed with its notice and the Debian source package that it was built from.\n\n";
    auto packages = packages_of(loop, libraries);
    for (const SharedLibrary& library : libraries) {
        const std::string& package = packages[fs::canonical(library.file)];
        const std::string name = package.substr(0, package.find(':'));
        const fs::path notice = fs::path("/usr/share/doc") / name / "copyright";
        if (package.empty() || !fs::exists(notice)) {
            warn_of_missing_notice(library.file);
            continue;
        }
        fs::copy_file(notice, folder / (name + ".txt"), fs::copy_options::skip_existing);
        const auto source = query_lines(
            loop, {"dpkg-query", "--show", "--showformat=${source:Package} ${source:Version}", package});
        index += fmt::format("{:<36} {:<28} {}\n", library.name, name + ".txt", source.at(0));
    }
    copy_cited_licences(folder);
    write_file_atomically(folder / "README.txt", index);
}

void write_sdk_notices(const fs::path& sdk, std::span<const fs::path> libraries, const fs::path& folder) {
    fs::copy(sdk / "notices", folder);
    copy_cited_licences(folder);
    std::string index =
        "This game is made with Keel. This folder has the notices of the code and the font that\n"
        "are compiled into it.\n";
    if (!libraries.empty()) index += "\nIt also has those of these libraries, which you may replace:\n\n";
    for (const fs::path& library : libraries) {
        if (library.parent_path() == sdk / "bin")
            index += library.filename().string() + '\n';
        else
            warn_of_missing_notice(library);
    }
    write_file_atomically(folder / "README.txt", index);
}

} // namespace keel::cli
