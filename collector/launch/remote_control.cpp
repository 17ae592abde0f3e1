#include "collector/launch/remote_control.h"

#include <fmt/core.h>
#include <sys/socket.h>
#include <sys/un.h>
#include <unistd.h>

#include <cerrno>
#include <filesystem>

#include "common/datafile/content_hash.h"

namespace pca {
namespace {

constexpr int mostRunsSteered = 256;  // of one datafile at a time
constexpr char question = 2;          // in place of whether to pause

class Address {
public:
    explicit Address(const std::string& datafile) {
        std::error_code ignored;
        const auto path = std::filesystem::weakly_canonical(
            std::filesystem::absolute(datafile, ignored), ignored);
        stem_ = fmt::format("pca/{}/{:x}", geteuid(),
                            static_cast<std::uint64_t>(hashContent(path.native())));
    }

    // `call` is bind or connect.
    bool use(decltype(connect) call, const Descriptor& socket, int run) const {
        sockaddr_un address{.sun_family = AF_UNIX, .sun_path = {}};
        fmt::format("{}/{}", stem_, run).copy(&address.sun_path[1], sizeof address.sun_path - 1);
        return call(socket.get(), reinterpret_cast<const sockaddr*>(&address), sizeof address) == 0;
    }

private:
    std::string stem_;
};

Descriptor newSocket(int flags = 0) {
    return Descriptor(socket(AF_UNIX, SOCK_STREAM | SOCK_CLOEXEC | flags, 0));
}

bool isOurs(const Descriptor& connection, pid_t process = 0) {
    ucred peer{};
    socklen_t size = sizeof peer;
    return getsockopt(connection.get(), SOL_SOCKET, SO_PEERCRED, &peer, &size) == 0 &&
           peer.uid == geteuid() && (process == 0 || peer.pid == process);
}

// The other end may be stopped.
bool receiveWithin(const Descriptor& connection, time_t seconds, char& byte) {
    const timeval patience{seconds, 0};
    setsockopt(connection.get(), SOL_SOCKET, SO_RCVTIMEO, &patience, sizeof patience);
    return recv(connection.get(), &byte, 1, 0) == 1;
}

}  // namespace

RemoteControl::RemoteControl(const std::string& datafile) {
    const Address address(datafile);
    Descriptor candidate = newSocket();
    for (int run = 0; run < mostRunsSteered && !socket_; ++run) {
        if (address.use(bind, candidate, run) && listen(candidate.get(), SOMAXCONN) == 0) {
            std::swap(socket_, candidate);
        }
    }
}

void RemoteControl::serve(const std::function<void(bool)>& setPaused, bool isPaused) const {
    const Descriptor connection(accept4(socket_.get(), nullptr, nullptr, SOCK_CLOEXEC));
    char paused = 0;
    if (!isOurs(connection) || !receiveWithin(connection, 1, paused)) return;
    if (paused == question) {
        paused = isPaused ? 1 : 0;
    } else {
        setPaused(paused != 0);
    }
    send(connection.get(), &paused, 1, MSG_NOSIGNAL);
}

PauseQuestion::PauseQuestion(const std::string& datafile, pid_t collector) {
    const Address address(datafile);
    for (int run = 0; run < mostRunsSteered && !connection_; ++run) {
        Descriptor candidate = newSocket(SOCK_NONBLOCK);
        if (address.use(connect, candidate, run) && isOurs(candidate, collector) &&
            send(candidate.get(), &question, 1, MSG_NOSIGNAL) == 1) {
            connection_ = std::move(candidate);
        }
    }
}

std::optional<bool> PauseQuestion::takeAnswer() {
    char paused = 0;
    const ssize_t count = recv(connection_.get(), &paused, 1, 0);
    if (count >= 0 || errno != EAGAIN) connection_ = {};
    return count == 1 ? std::optional(paused != 0) : std::nullopt;
}

int steerRuns(const std::string& datafile, bool paused, pid_t collector) {
    const Address address(datafile);
    int steered = 0;
    for (int run = 0; run < mostRunsSteered; ++run) {
        const Descriptor connection = newSocket();
        char byte = paused ? 1 : 0;
        if (address.use(connect, connection, run) && isOurs(connection, collector) &&
            send(connection.get(), &byte, 1, MSG_NOSIGNAL) == 1 &&
            receiveWithin(connection, 10, byte)) {
            ++steered;
        }
    }
    return steered;
}

}  // namespace pca
