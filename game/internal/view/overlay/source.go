package overlay

import (
	"deadreckon/game/internal/client"
	"deadreckon/game/internal/protocol"
	"deadreckon/game/internal/world"
	"deadreckon/levels"
	"deadreckon/net/reckon"
)

// Source is the match that the overlays are about: a live client, or a
// recording. The methods mean what they do on [client.Client].
type Source interface {
	Level() *levels.Level
	Terrain() *world.Terrain
	Setup() *protocol.Setup
	Round() world.Round
	Tick() (world.Tick, float64)
	Player(world.ID) client.Player
	Observer() (world.ID, world.Vec)
	Things() []client.Thing
	Thing(world.ID) *client.Thing
	Stats() client.Stats

	Interest() protocol.Interest
	SetInterest(protocol.Interest)
	Samples() []client.Sample
	Marks() []reckon.Update
	Report() []byte
	RivalSubject() world.ID
	Rivals() []client.Rival
}
