package room

// AdminChallenge returns what a visit needs to sign commands, or the zero value if there is no admin key.
func (r *Room) AdminChallenge(v *Visit) Challenge { return r.secrets.challenge(&r.secrets.admin, v) }

// Obey runs the command of a visit that has not joined, if it is signed. That takes no place
// and no password, and no ban applies, so an admin can always get in. SendReplies gives the answer.
func (r *Room) Obey(v *Visit, command *AdminCommand) { r.obey(v, nil, command) }

// obey takes the visit's member, if it has one.
func (r *Room) obey(v *Visit, m *Member, command *AdminCommand) {
	by := caller{name: v.Remote}
	if m != nil {
		by.name = m.name
	}
	var denial string
	switch {
	case v.Local:
		v.loggedIn = true
	case m != nil && command.Proof == nil && r.Owns(m):
		by.owner = m
	case m != nil && command.Proof == nil && r.access.Code != "":
		denial = "only whoever runs this room can do that"
	default:
		denial = r.checkSignature(v, command)
		v.loggedIn = denial == ""
	}
	var response Response
	switch {
	case denial != "":
		response.Reply = Reply{Outcome: Denied, Text: denial}
	case command.Line == "" && v.loggedIn:
		response.Text = "You are an admin. /help lists the commands."
	default:
		before := r.announced
		if response = r.command(by, command.Line); by.owner != nil && r.announced > before {
			response.Text = "" // they have just read it in the chat
		}
	}
	v.replies = append(v.replies, response)
}

// checkSignature returns why a command is not to be run, or "".
func (r *Room) checkSignature(v *Visit, command *AdminCommand) string {
	r.secrets.mu.Lock()
	defer r.secrets.mu.Unlock()
	switch admin := &r.secrets.admin; {
	case admin.text == "":
		return "admin is off: the host was started without an admin key"
	case !v.loggedIn && admin.guessers.Blocked(v.origin, r.date()):
		return "too many wrong admin keys; try again in a minute"
	case command.Serial <= v.lastCommand || !admin.key.Proves(command.Proof, v.binding, command.Signed()):
		admin.guessers.Fail(v.origin, r.date())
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
