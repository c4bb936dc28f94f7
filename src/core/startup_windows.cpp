// Linked into every program for Windows, where it runs before any of the program's own code.
#include <fcntl.h>
#include <io.h>
#include <windows.h>

#include <cstdio>
#include <initializer_list>

namespace {

bool leads_somewhere(DWORD stream) {
    return GetFileType(GetStdHandle(stream)) != FILE_TYPE_UNKNOWN;
}

/// A game is not a console program, so that a click opens no console. Started from one, it prints there.
class Console {
public:
    Console() {
        // Asked first, since attaching would take over streams that go to a file or a pipe.
        const bool has_output = leads_somewhere(STD_OUTPUT_HANDLE);
        const bool has_errors = leads_somewhere(STD_ERROR_HANDLE);
        if (AttachConsole(ATTACH_PARENT_PROCESS)) {
            if (!has_output) std::freopen("CONOUT$", "w", stdout);
            if (!has_errors) std::freopen("CONOUT$", "w", stderr);
        }
        for (std::FILE* stream : {stdout, stderr}) {
            // What a program prints is then the same bytes on every platform.
            if (_fileno(stream) >= 0 && !_isatty(_fileno(stream))) _setmode(_fileno(stream), _O_BINARY);
        }
        std::setvbuf(stderr, nullptr, _IONBF, 0);
        code_page_ = GetConsoleOutputCP();
        SetConsoleOutputCP(CP_UTF8);
    }
    Console(const Console&) = delete;
    Console& operator=(const Console&) = delete;
    ~Console() {
        std::fflush(stdout);
        SetConsoleOutputCP(code_page_);
    }

private:
    UINT code_page_ = 0;
};

#ifdef _MSC_VER
#pragma init_seg(lib)
const Console console;
#else
[[gnu::init_priority(101)]] const Console console;
#endif

} // namespace
