// A save keeps a thing, names it in its report, or is refused.
#include "scene/fixture.hpp"

#include <keel/core/random.hpp>

namespace omissions {

struct Purse {
    int coins = 0;
};
KEEL_REFLECT(Purse, coins)

/// Its last field hides in the padding.
struct Flags {
    int level = 0;
    bool has_key = false;
    bool has_map = false;
};
KEEL_REFLECT(Flags, level, has_key)

struct Party {
    std::vector<Flags> members{};
};
KEEL_REFLECT(Party, members)

struct RichPurse : Purse {
    int gems = 0;
};
KEEL_REFLECT(RichPurse, coins, gems)

/// Its constructor takes anything, but compiles only for numbers.
struct Amount {
    Amount() = default;
    template <class T>
    constexpr Amount(T whole) : cents(static_cast<int>(whole * 100)) {}

    int cents = 0;
};
KEEL_REFLECT(Amount, cents)

struct Priced {
    Amount price{};
    std::optional<double> discount{};
};

struct Ware : Priced {
    int stock = 0;
    int sold = 0;
};
KEEL_REFLECT(Ware, price, discount, stock)

class Vault {
public:
    int coins = 0;
    std::string& code() { return code_; }

private:
    std::string code_;
};
KEEL_REFLECT(Vault, coins)

struct Seat {
    explicit Seat(int row) : number(row) {}
    bool operator<(const Seat& other) const { return number < other.number; }

    int number;
};
KEEL_REFLECT(Seat, number)

struct Bookings {
    std::set<Seat> seats{};
};
KEEL_REFLECT(Bookings, seats)

namespace twin {
struct Purse {};
KEEL_REFLECT(Purse)
} // namespace twin

namespace {

using support::mentions;
using testing::ElementsAre;

class Omissions : public SceneFiles {
protected:
    std::vector<std::string> left_out(const keel::SceneSaveOptions& options = {}) {
        keel::SceneSaveReport report;
        const std::string log = support::log_of([&] { report = keel::save_scene(world, saved, options); });
        for (const std::string& what : report.left_out) EXPECT_THAT(log, mentions(what));
        return report.left_out;
    }

    std::string refusal() {
        support::write_file(saved, "the last good save");
        std::string error = support::error_of([&] { keel::save_scene(world, saved); });
        EXPECT_EQ(support::read_file(saved), "the last good save");
        return error;
    }
};

TEST_F(Omissions, ResourcesAreNamedUntilTheyAreRegistered) {
    world.insert_resource(Purse{});
    world.insert_resource(keel::Random{}).bits();
    EXPECT_THAT(left_out(), ElementsAre("keel::Random", "omissions::Purse"));
    keel::register_scene_resource<Purse>(world);
    keel::register_scene_resource<keel::Random>(world);
    EXPECT_THAT(left_out(), ElementsAre());
}

TEST_F(Omissions, FieldsThatAreNotListedAreNamedHoweverDeep) {
    world.spawn(Party{{Flags{}}}, Vault{}, RichPurse{}, Purse{}, Health{}, Ware{});
    world.flush();
    EXPECT_THAT(left_out(), ElementsAre("a field of Flags", "a field of Vault", "a field of Ware"));
}

TEST_F(Omissions, QueuedCommandsAreNamed) {
    world.spawn(Purse{});
    EXPECT_THAT(left_out(), ElementsAre("queued commands"));
}

TEST_F(Omissions, APrefabNamesWhatItRefersToOutsideButForItsParent) {
    const keel::Entity leader = world.spawn();
    const keel::Entity child = world.spawn(keel::Parent{leader});
    const keel::Entity follower = world.spawn(Follows{leader});
    world.flush();
    EXPECT_THAT(left_out({.entities = std::vector{child}}), ElementsAre());
    EXPECT_THAT(left_out({.entities = std::vector{follower}}),
                ElementsAre("an entity that Follows refers to"));
}

TEST_F(Omissions, AComponentWithAnothersNameIsRefused) {
    world.register_component<twin::Purse>();
    world.spawn(Purse{});
    world.flush();
    EXPECT_THAT(refusal(), mentions("omissions::Purse", "omissions::twin::Purse"));
}

TEST_F(Omissions, AResourceWithAnothersNameIsRefused) {
    keel::register_scene_resource<Purse>(world);
    keel::register_scene_resource<twin::Purse>(world);
    world.insert_resource(Purse{});
    EXPECT_THAT(refusal(), mentions("omissions::Purse", "omissions::twin::Purse"));
}

TEST_F(Omissions, ACycleThatNoFlushHasUndoneIsRefused) {
    const keel::Entity parent = world.spawn(keel::Parent{});
    const keel::Entity child = world.spawn(keel::Parent{parent});
    world.flush();
    world.get<keel::Parent>(parent)->entity = child;
    EXPECT_THAT(refusal(), mentions("its own ancestor"));
}

TEST_F(Omissions, KeysThatCannotBeMadeAgainAreRefused) {
    world.spawn(Bookings{{Seat(3)}});
    world.flush();
    EXPECT_THAT(refusal(), mentions("Seat", "default constructor"));
}

} // namespace
} // namespace omissions
