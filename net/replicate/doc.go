// Package replicate is the netcode of a game with one host: the whole stream
// between a [Host] and its [Client]s. docs/library.md builds a game on it.
//
// # The two ends
//
// A Host takes the truth once a tick, and streams it to each [Peer]. At the other
// end of each pipe, a Client keeps the copies to draw, and the host's clock. Both
// carry the game's own reliable messages. A [Pair] is the same two ends joined
// by a simulated network, for tests and measurements.
//
// # Channels
//
// Everything else travels in channels of the game's own types. A game opens each
// channel at both ends, in any order, before the first step:
//
//	              host              client
//	moves         PlayMoves         Predict         held keys; they walk the player's body
//	actions       ReceiveActions    SendActions     shots and other presses
//	a stance      ReceiveStance     SendStance      aim, and whatever else can wait
//	projectiles   JudgeProjectiles  FlyProjectiles  what they hit on the shooter's screen
//	states        SendStates        ReceiveStates   health, score, facing
//	events        SendEvents        ReceiveEvents   flashes and blasts
//
// A type needs no code to travel; see [Packer] for which types can. A wrong use
// is reported by the next Step.
//
// # Design
//
// A packet's headers cost far more than anything in it, so the host makes one
// decision for each client and tick. All that waits bids a share of a packet, by
// its [Urgency]. When the bids reach 1, a packet leaves with all the news.
//
// A client makes one numbered command on each of the host's ticks. The host plays
// one command a tick, behind a buffer that sizes itself. It reports where a command
// led, and the client plays its later ones again from there.
//
// Only messages are resent as they were. For a lost position or state, the host
// sends the present one. [Peer.CouldHaveShown] judges a client's hit by the
// positions that it was sent.
//
// Nothing here blocks, reads a clock or starts a goroutine, and nothing is safe
// for concurrent use. Once its tables have grown to fit the game, a step allocates nothing.
package replicate
