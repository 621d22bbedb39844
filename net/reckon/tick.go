package reckon

// TickRate is the number of ticks in a second, unless Config.TickRate says otherwise.
const TickRate = 60

// Tick counts the host's steps. It wraps, so compare ticks with Since.
type Tick uint32

// Since returns the ticks from earlier to t, negative if t comes first.
func (t Tick) Since(earlier Tick) int { return int(int32(t - earlier)) }

// Add returns the tick n after t; n may be negative.
func (t Tick) Add(n int) Tick { return t + Tick(n) }

// ID names a thing in a scene. IDs are below MaxThings, and cheapest when dense.
type ID uint16

// MaxThings bounds IDs.
const MaxThings = 4096

// Nobody is the ID of no thing, for an observer who has no body.
const Nobody ID = 0xFFFF
