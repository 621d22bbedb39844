package room

// AdminChallenge returns what a visit needs to sign commands, or the zero value if there is no admin key.
func (r *Room) AdminChallenge(v *Visit) Challenge { return r.secrets.admin.challenge(v) }

// Obey runs the command of a visit that has not joined, if it is signed. That takes no place
// and no password, and no ban applies, so an admin can always get in. SendReplies gives the answer.
func (r *Room) Obey(v *Visit, command *AdminCommand) { r.obey(v, v.Remote, command) }

// obey takes a name for the log.
func (r *Room) obey(v *Visit, who string, command *AdminCommand) {
	var response Response
	denial := r.checkSignature(v, command)
	switch v.loggedIn = denial == ""; {
	case !v.loggedIn:
		response.Reply = Reply{Outcome: Denied, Text: denial}
	case command.Line == "":
		response.Text = "You are an admin. /help lists the commands."
	default:
		response = r.Command(who, command.Line)
	}
	v.replies = append(v.replies, response)
}

// checkSignature returns why a command is not to be run, or "".
func (r *Room) checkSignature(v *Visit, command *AdminCommand) string {
	switch admin := &r.secrets.admin; {
	case v.Owner:
	case admin.text == "":
		return "admin is off: the host was started without an admin key"
	case !v.loggedIn && admin.guessers.blocked(v.origin, r.now):
		return "too many wrong admin keys; try again in a minute"
	case command.Serial <= v.lastCommand || !admin.key.Proves(command.Proof, v.binding, command.Signed()):
		admin.guessers.fail(v.origin, r.now)
		r.log.Warn("refused", "from", v.origin, "reason", "admin key")
		return "wrong admin key"
	}
	v.lastCommand = command.Serial
	return ""
}

// SendReplies sends those replies to a visit's commands that are ready, in order.
func (v *Visit) SendReplies(send func(Message)) {
	for len(v.replies) > 0 && v.replies[0].ready() {
		send(new(v.replies[0].Wait()))
		v.replies = v.replies[1:]
	}
}
