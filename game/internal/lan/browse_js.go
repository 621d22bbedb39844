package lan

// Browser finds nothing, since a page cannot send multicast.
type Browser struct{}

// Browse returns a Browser.
func Browse() *Browser { return &Browser{} }

// Hosts returns none.
func (*Browser) Hosts() []Host { return nil }

// Close does nothing.
func (*Browser) Close() {}
