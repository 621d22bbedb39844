package world

import "deadreckon/levels"

// IDs are dealt in three ranges: avatars, then fixtures in the level's order, then drones.
const (
	MaxAvatars      = 96
	MaxDrones       = 2000
	FirstFixture ID = MaxAvatars
	FirstDrone   ID = FirstFixture + levels.MaxFixtures
	MaxBodies       = int(FirstDrone) + MaxDrones
)

// Kind says what a body is.
type Kind uint8

// The kinds of body.
const (
	Avatar  Kind = iota
	Gnat         // a quick, frail drone that bites
	Spitter      // a drone that shoots darts from afar
	Brute        // a slow, tough drone that slams
	Door
	Turret
	Pickup
	kindCount
)

// KindSpec is what all bodies of a kind share.
type KindSpec struct {
	Name   string
	Width  float64
	Speed  float64 // cells a second at arena pace
	Health int     // 0 for what cannot be hurt
	Weapon Weapon  // held on entering
	Points int     // for destroying one in horde mode
}

var kinds = [kindCount]KindSpec{
	Avatar:  {Name: "avatar", Width: 30, Speed: 180, Health: 100, Weapon: DefaultWeapon},
	Gnat:    {Name: "gnat", Width: 12, Speed: 140, Health: 15, Weapon: Bite, Points: 1},
	Spitter: {Name: "spitter", Width: 12, Speed: 100, Health: 36, Weapon: Dart, Points: 2},
	Brute:   {Name: "brute", Width: 12, Speed: 75, Health: 100, Weapon: Slam, Points: 5},
	Door:    {Name: "door"},
	Turret:  {Name: "turret", Width: 26, Health: 100, Weapon: Bolt},
	Pickup:  {Name: "pickup", Width: 20},
}

// Valid reports whether k is one of the kinds.
func (k Kind) Valid() bool { return k < kindCount }

// Spec returns the kind's constants.
func (k Kind) Spec() *KindSpec { return &kinds[k] }

// IsDrone reports whether k is one of the horde's kinds.
func (k Kind) IsDrone() bool { return k >= Gnat && k <= Brute }

// Moves reports whether bodies of this kind move, and so are reckoned.
func (k Kind) Moves() bool { return k <= Brute }

// FixtureKind returns the kind of body that stands for a fixture.
func FixtureKind(f *levels.Fixture) Kind { return Door + Kind(f.Kind-levels.Door) }

// Team is a side. Bodies of one team cannot hurt each other.
type Team uint8

// The teams. Loners are hostile even to each other.
const (
	Loners Team = iota
	Blue
	Orange
	Swarm
)

// Opposes reports whether t and other fight.
func (t Team) Opposes(other Team) bool { return t == Loners || t != other }

// Control says who steers an avatar.
type Control uint8

// The controllers of an avatar.
const (
	Person Control = iota // a client
	Bot                   // a script
	Puppet                // placed from outside each tick; ignores walls and never dies
)

// Tally is an avatar's record in a round.
type Tally struct{ Score, Kills, Deaths int }

// Body is an avatar, a drone or a fixture. Its controller writes Steer and Aim,
// and only reads the rest.
type Body struct {
	Steer Vec     // wanted velocity as a share of top speed; longer than 1 counts as 1
	Aim   float64 // radians

	ID     ID
	Kind   Kind
	Life   uint8 // changes whenever the body enters anew
	Active bool  // alive; of a door, closed; of a pickup, there to take
	Team   Team
	Pos    Vec
	Vel    Vec // what the last step really moved, in cells a second
	Health int
	Weapon Weapon
	Ammo   Ammo

	Name    string  // avatars and fixtures
	Control Control // avatars
	Tally           // avatars
	Out     bool    // avatars: eliminated
	Lasted  int     // avatars: the ticks that its player had been in the round when it was eliminated
	Away    int     // avatars: the ticks of the round that its player has missed
	Words   Words   // avatars: what the mode shows to this player alone

	Fixture *levels.Fixture
	Breed   *BreedSpec // of a drone that a script has declared

	moves       uint8 // how many of its last lives began with no death, since it was moved
	changedAt   Tick  // when Active last changed
	readyAt     Tick  // when it may next fire
	shieldUntil Tick
	shots       ShotNumber
	harmedAt    Tick // when Harm last made an event for it, plus one
	intent      Vec  // the velocity that it tried in the last step
	placed      Vec  // a puppet's next position
	history     *history

	kit
	lost       [WeaponCount]loss
	pushes     []push
	driven     Motion // see Drive
	drivenFor  Tick
	entry      entry
	searchedAt Tick // for a spawn point
}

// Spec returns the constants of the body's breed, or else of its kind.
func (b *Body) Spec() *KindSpec {
	if b.Breed != nil {
		return &b.Breed.Spec
	}
	return b.Kind.Spec()
}

// Radius returns half the body's width.
func (b *Body) Radius() float64 { return b.Kind.Spec().Width / 2 }

// Opposes reports whether b's weapons hurt other.
func (b *Body) Opposes(other *Body) bool {
	return b != other && other.Kind.Spec().Health > 0 && b.Team.Opposes(other.Team)
}
