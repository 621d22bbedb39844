package arena

import (
	"time"

	"deadreckon/game/internal/client"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
)

// Source is the match that a [View] shows: a live client, or a recording. The
// methods mean what they do on [client.Client].
type Source interface {
	Status() client.Status
	Err() error
	Paused() bool
	Silence() time.Duration
	Stats() client.Stats
	ScriptError() string

	Level() *levels.Level
	Terrain() *world.Terrain
	Setup() *protocol.Setup
	Round() world.Round
	Objectives() *world.Objectives
	Tick() (world.Tick, float64)
	TimeLeft() time.Duration
	Player(world.ID) client.Player
	Players() []client.Player

	Observer() (world.ID, world.Vec)
	Things() []client.Thing
	Thing(world.ID) *client.Thing
	Projectiles() []client.Projectile
	Weapon() world.Weapon
	Ammo() world.Ammo

	Effects() []world.Event
	Kills() []protocol.Kill
	Notices() []string
}
