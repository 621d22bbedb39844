package room

import "errors"

// next cuts the end screen short. Unlike restart, it keeps to the rotation.
func (r *Room) next(caller, string) (string, error) {
	if !r.world.Round.Over {
		return "", errors.New("the round is not over; restart starts it again")
	}
	r.world.SkipIntermission()
	return "the next round starts", nil
}
