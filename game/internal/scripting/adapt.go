package scripting

// Form is how well a person who plays alone has been doing. The zero value is a newcomer's.
type Form struct{}

func (r *Runner) adapt() {}
