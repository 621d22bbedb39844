package measure

// Item is something that bytes on the wire are spent on.
type Item uint8

// The items. Every byte of every datagram belongs to exactly one.
const (
	Headers   Item = iota // IP, UDP and encryption, and a transport's own acks and checks
	Link                  // packet numbers, acks, ticks and framing
	Positions             // of other things
	Looks                 // facing, health, weapon and the like
	Effects               // shots, hits and blasts
	OwnState              // the host's state of the player's own body, for reconciliation
	Inputs                // the player's moves and shots
	Messages              // reliable ones: joining, scores, chat
	Debug                 // what only a debug display asks for, such as true positions
	itemCount
)

var itemNames = [itemCount]string{"headers", "link", "positions", "looks", "effects", "own_state", "inputs", "messages", "debug"}

// Items lists the items.
func Items() []Item {
	items := make([]Item, itemCount)
	for i := range items {
		items[i] = Item(i)
	}
	return items
}

// String returns the item's key in JSON.
func (i Item) String() string { return itemNames[i] }

// Traffic counts one direction's datagrams.
type Traffic struct {
	Packets int
	Bytes   [itemCount]int // by Item
}

// Add charges bytes to an item.
func (t *Traffic) Add(item Item, bytes int) { t.Bytes[item] += bytes }

// Packet counts a datagram of some size, to which its transport adds overhead.
// All of the size is charged to Link, until Itemize moves parts of it.
func (t *Traffic) Packet(size, overhead int) {
	t.Packets++
	t.Bytes[Headers] += overhead
	t.Bytes[Link] += size
}

// Itemize moves bytes that Packet counts from Link to an item. The total stays
// the same, so it is right even for a datagram that could not be parsed.
func (t *Traffic) Itemize(item Item, bytes int) {
	t.Bytes[Link] -= bytes
	t.Bytes[item] += bytes
}

// Total returns the bytes of all items.
func (t Traffic) Total() int {
	total := 0
	for _, bytes := range t.Bytes {
		total += bytes
	}
	return total
}

func (t Traffic) plus(other Traffic, times int) Traffic {
	t.Packets += times * other.Packets
	for item, bytes := range other.Bytes {
		t.Bytes[item] += times * bytes
	}
	return t
}

// Bill is all the traffic between a host and a client. Down is towards the client.
type Bill struct{ Down, Up Traffic }

// Plus returns the sum of two bills.
func (b Bill) Plus(other Bill) Bill { return Bill{b.Down.plus(other.Down, 1), b.Up.plus(other.Up, 1)} }

// Since returns what has been added to a running bill since an earlier copy of it.
func (b Bill) Since(earlier Bill) Bill {
	return Bill{b.Down.plus(earlier.Down, -1), b.Up.plus(earlier.Up, -1)}
}

// Total returns the bytes of both directions.
func (b Bill) Total() int { return b.Down.Total() + b.Up.Total() }

// Of returns an item's bytes in both directions.
func (b Bill) Of(item Item) int { return b.Down.Bytes[item] + b.Up.Bytes[item] }

// Rates is a Bill in bytes a second, under the names that they have in JSON.
type Rates struct {
	Down  float64            `json:"wire_bytes_per_s"`
	Up    float64            `json:"up_wire_bytes_per_s"`
	Total float64            `json:"total_wire_bytes_per_s"`
	Bill  map[string]float64 `json:"bill"` // both directions, by Item.String; adds up to Total
}

// Rates divides the bill by a time. For the sum of several clients' bills, pass
// the sum of their times. With no time, every rate is 0.
func (b Bill) Rates(seconds float64) Rates {
	rate := func(bytes int) float64 {
		if seconds <= 0 {
			return 0
		}
		return float64(bytes) / seconds
	}
	r := Rates{rate(b.Down.Total()), rate(b.Up.Total()), rate(b.Total()), map[string]float64{}}
	for item := range itemCount {
		r.Bill[item.String()] = rate(b.Of(item))
	}
	return r
}
