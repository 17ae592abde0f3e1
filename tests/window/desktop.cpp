#include "tests/window/desktop.h"

#include <X11/Xatom.h>
#include <X11/Xlib.h>
#include <cppunit/TestAssert.h>
#include <poll.h>

#include <csignal>
#include <filesystem>

#include "common/base/release_with.h"
#include "tests/support/skip.h"

namespace pca::test {
namespace {

Command serverCommand(const Words& options) {
    Words words{requireTool("Xvfb"), "-displayfd", "1", "-nolisten", "tcp", "-noreset"};
    words.insert(words.end(), options.begin(), options.end());
    return {.words = words, .timeout = std::chrono::minutes(10)};
}

}  // namespace

void promptly(const std::string& what, const std::function<bool()>& holds) {
    for (int tries = 0; tries < 100; ++tries) {
        if (holds()) return;
        poll(nullptr, 0, 1 + tries / 10);
    }
    eventually(what, holds);
}

struct Desktop::Connection {
    Owned<Display, XCloseDisplay> display;

    Window root() const { return DefaultRootWindow(display.get()); }
    Atom atom(const char* name) const { return XInternAtom(display.get(), name, False); }

    std::optional<std::string> property(Window window, const char* name) const {
        Atom type = None;
        int format = 0;
        unsigned long size = 0, left = 0;
        unsigned char* bytes = nullptr;
        XGetWindowProperty(display.get(), window, atom(name), 0, 1 << 24, False, AnyPropertyType,
                           &type, &format, &size, &left, &bytes);
        const Owned<unsigned char, XFree> owned(bytes);
        if (!bytes) return std::nullopt;
        return std::string(bytes, bytes + size);
    }

    Window find(Window window, const std::string& title) const {
        XWindowAttributes attributes{};
        XGetWindowAttributes(display.get(), window, &attributes);
        if (attributes.map_state != IsViewable) return None;
        if (const auto name = property(window, "WM_NAME"); name == title) return window;
        Window ignored = None;
        Window* children = nullptr;
        unsigned count = 0;
        XQueryTree(display.get(), window, &ignored, &ignored, &children, &count);
        const Owned<Window, XFree> owned(children);
        Window found = None;
        for (unsigned i = 0; i < count && found == None; ++i) found = find(children[i], title);
        return found;
    }
};

Desktop::Desktop(const Words& serverOptions) : server_(serverCommand(serverOptions)) {
    const std::string windowManager = requireTool("mwm");
    requireTool("xdotool");
    // Root's scratch directory is another user's, and PCA would keep nothing right in there.
    std::filesystem::create_directory(home_.path(".local"));
    server_.awaitOutput("\n");
    name_ = ":" + std::to_string(std::stoi(server_.output()));
    connection_ = std::make_unique<Connection>();
    connection_->display.reset(XOpenDisplay(name_.c_str()));
    CPPUNIT_ASSERT_MESSAGE("Xvfb takes no connection: " + server_.errors(), connection_->display);
    // Windows vanish while they are being looked through.
    XSetErrorHandler([](Display*, XErrorEvent*) { return 0; });

    Command command = this->command({windowManager});
    command.timeout = std::chrono::minutes(10);
    windowManager_.emplace(command);
    promptly("mwm has started", [&] {
        return connection_->property(connection_->root(), "_MOTIF_WM_INFO").has_value();
    });
}

// A server that is asked to end removes its socket.
Desktop::~Desktop() {
    connection_.reset();
    server_.signal(SIGTERM);
    for (int tries = 0; tries < 500 && !server_.hasEnded(); ++tries) poll(nullptr, 0, 10);
}

void Desktop::cutPower() {
    connection_.reset();
    server_.signal(SIGTERM);
    server_.wait();
}

Command Desktop::command(Words words) const {
    return {.words = std::move(words),
            .directory = home_.path(),
            .environment = {{"DISPLAY", name_},
                            {"HOME", home_.path()},
                            {"XDG_STATE_HOME", ""},
                            {"XMODIFIERS", ""}}};
}

void Desktop::xdotool(Words words) const {
    words.insert(words.begin(), "xdotool");
    outputOf(command(words));
}

Desktop::WindowId Desktop::awaitWindow(const std::string& title) const {
    Window found = None;
    promptly("there is a window \"" + title + '"',
             [&] { return (found = connection_->find(connection_->root(), title)) != None; });
    return found;
}

void Desktop::close(WindowId window) const {
    XEvent event{};
    event.xclient.type = ClientMessage;
    event.xclient.window = window;
    event.xclient.message_type = connection_->atom("WM_PROTOCOLS");
    event.xclient.format = 32;
    event.xclient.data.l[0] = static_cast<long>(connection_->atom("WM_DELETE_WINDOW"));
    XSendEvent(connection_->display.get(), window, False, NoEventMask, &event);
    XSync(connection_->display.get(), False);
}

std::string Desktop::inspect(WindowId window) const {
    XChangeProperty(connection_->display.get(), window, connection_->atom("_PCA_INSPECT"),
                    XA_STRING, 8, PropModeReplace, reinterpret_cast<const unsigned char*>("?"), 1);
    promptly("the window has described itself",
             [&] { return !connection_->property(window, "_PCA_INSPECT"); });
    const auto answer = connection_->property(window, "_PCA_WIDGETS");
    CPPUNIT_ASSERT_MESSAGE("the window has gone", answer);
    return *answer;
}

}  // namespace pca::test
