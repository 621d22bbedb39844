package world

// Retrace replaces where an avatar was on its last ticks, oldest first, and puts
// it at the last of them. It is for a move that reached the host late.
func (w *World) Retrace(b *Body, path []Vec) {
	for i, at := range path {
		b.Pos = at
		b.trail.note(w.Tick.Add(i+1-len(path)), at)
	}
}
