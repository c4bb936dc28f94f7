#include "gui.hpp"

#include "text/built_in_font.hpp"
#include "widgets.hpp"

#include <imgui_internal.h>

namespace keel::tools {
namespace {

float pixel_density(const Window& window) {
    return static_cast<float>(window.pixel_size().x) / static_cast<float>(window.size().x);
}

void load_font(ImGuiIO& io, float density) {
    // From Latin to Cyrillic, then punctuation and currencies.
    static constexpr std::array<ImWchar, 5> RANGES{0x20, 0x4ff, 0x2010, 0x20bf, 0};
    const std::string_view file = text::built_in_font_file();
    ImFontConfig config;
    config.FontDataOwnedByAtlas = false;
    config.OversampleH = 2;
    config.RasterizerMultiply = 1.15F;
    io.Fonts->AddFontFromMemoryTTF(const_cast<char*>(file.data()), static_cast<int>(file.size()),
                                   14 * density, &config, RANGES.data());
    io.FontGlobalScale = 1 / density;
}

} // namespace

Gui::Gui(Graphics& graphics, GuiInput& input)
    : graphics_(graphics),
      window_(graphics.window()),
      input_(input),
      context_(ImGui::CreateContext()),
      renderer_(window_, [this] { return std::make_unique<GuiRenderer>(window_, *context_->IO.Fonts); }) {
    ImGui::SetCurrentContext(context_);
    ImGuiIO& io = ImGui::GetIO();
    io.IniFilename = nullptr;
    io.ConfigDragClickToInputText = true;
    io.ConfigWindowsMoveFromTitleBarOnly = true;
    io.BackendFlags |= ImGuiBackendFlags_RendererHasVtxOffset;
    share_clipboard();
    apply_style();
    load_font(io, pixel_density(window_));
}

Gui::~Gui() {
    ImGui::SetCurrentContext(context_);
    ImGui::DestroyContext(context_);
}

void Gui::share_clipboard() {
    ImGuiIO& io = ImGui::GetIO();
    io.ClipboardUserData = this;
    io.SetClipboardTextFn = [](void* self, const char* text) {
        static_cast<Gui*>(self)->window_.set_clipboard(text);
    };
    io.GetClipboardTextFn = [](void* self) {
        Gui& gui = *static_cast<Gui*>(self);
        gui.pasted_ = gui.window_.clipboard();
        return gui.pasted_.c_str();
    };
}

void Gui::begin(float elapsed_seconds) {
    ImGui::SetCurrentContext(context_);
    window_.make_current();
    ImGuiIO& io = ImGui::GetIO();
    io.DisplaySize = im(Vec2(window_.size()));
    io.DisplayFramebufferScale = im(Vec2(pixel_density(window_)));
    io.DeltaTime = std::max(elapsed_seconds, 1e-4F);
    input_.feed();
    // Making it builds the font, which a frame needs.
    renderer_.get();
    ImGui::NewFrame();
}

void Gui::end() {
    ImGui::Render();
    input_.note_layout();
    graphics_.set_overlay([this] {
        ImGui::SetCurrentContext(context_);
        renderer_.get().draw(*ImGui::GetDrawData());
    });
}

void Gui::recover() {
    // ImGui's own recovery of a whole frame aborts on a table in which an id was pushed.
    const ImGuiContext& context = *ImGui::GetCurrentContext();
    while (context.CurrentWindowStack.Size > 1) {
        ImGuiWindow& window = *context.CurrentWindow;
        if (const ImGuiTable* table = context.CurrentTable; table && table->InnerWindow == &window) {
            window.DC.TreeDepth = 0;
            while (window.IDStack.back() != table->ID + static_cast<ImGuiID>(table->InstanceCurrent))
                ImGui::PopID();
            ImGui::EndTable();
        } else {
            ImGui::ErrorCheckEndWindowRecover(nullptr);
            (window.Flags & ImGuiWindowFlags_ChildWindow) != 0 ? ImGui::EndChild() : ImGui::End();
        }
    }
    ImGui::ErrorCheckEndWindowRecover(nullptr);
}

std::string Gui::layout() const {
    ImGui::SetCurrentContext(context_);
    return ImGui::SaveIniSettingsToMemory();
}

void Gui::set_layout(const std::string& layout) {
    ImGui::SetCurrentContext(context_);
    if (!layout.empty()) ImGui::LoadIniSettingsFromMemory(layout.data(), layout.size());
}

void Gui::hide() {
    graphics_.set_overlay({});
}

} // namespace keel::tools
