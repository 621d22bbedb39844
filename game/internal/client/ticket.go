package client

// Ticket returns what goes with a mod that the player sends to their room. It is "" if the host takes none.
func (s *social) Ticket() string { return s.welcome.Ticket }
