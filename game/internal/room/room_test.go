package room

import (
	"slices"
	"testing"
	"time"

	"deadreckon/game/internal/world"
	"deadreckon/net/reckon"
)

const annsHome, bensHome, cysHome = "192.0.2.1", "192.0.2.2", "192.0.2.3"

var teamRules = world.Rules{Mode: world.Teams}

func wantRefusal(t *testing.T, got *Refusal, want Reason) {
	t.Helper()
	if got == nil || got.Reason != want {
		t.Errorf("the refusal is %+v, want %q", got, want)
	}
}

func TestAFullRoomRefusesUntilSomeoneLeaves(t *testing.T) {
	f := newMatch(t, Options{MaxClients: 1})
	ann := f.join("Ann", annsHome)
	_, refusal := f.try("Ben", bensHome, "")
	wantRefusal(t, refusal, MatchFull)
	ann.leave()
	f.join("Ben", bensHome)
}

func TestAMemberWhoReturnsKeepsItsScoreAndWounds(t *testing.T) {
	f := newMatch(t, Options{})
	ann := f.join("Ann", annsHome)
	f.world.Step()
	ann.avatar.Score, ann.avatar.Health = 7, 40
	ann.leave()
	f.run(time.Second)
	if back := f.join("Ann", annsHome); back.Member != ann.Member || back.avatar.Score != 7 || back.avatar.Health != 40 {
		t.Errorf("she is back as %+v", back.avatar)
	}
}

func TestEachPersonAfterTheFirstTakesABotsPlace(t *testing.T) {
	f := newMatch(t, Options{Bots: 3})
	f.join("Ann", annsHome)
	withOne := f.Status().Bots
	ben := f.join("Ben", bensHome)
	withTwo := f.Status().Bots
	ben.leave()
	if got := []int{withOne, withTwo, f.Status().Bots}; !slices.Equal(got, []int{3, 2, 3}) {
		t.Errorf("bots: %v", got)
	}
}

func TestANameInUseGetsANumber(t *testing.T) {
	f := newMatch(t, Options{})
	ann, ben := f.join("Ann", annsHome), f.join("Ben", bensHome)
	ben.send(&Profile{Name: "Ann"})
	f.run(time.Second)
	if got := ann.heard(ChatHost); !slices.Equal(got, []string{"Ben is now Ann 2."}) {
		t.Errorf("Ann heard %q", got)
	}
}

func TestWrongPasswordsLockOutOneAddressForAMinute(t *testing.T) {
	f := newMatch(t, Options{Password: "sesame"})
	for range maxTries {
		_, refusal := f.try("Ann", annsHome, "barley")
		wantRefusal(t, refusal, WrongPassword)
	}
	_, refusal := f.try("Ann", annsHome, "sesame")
	wantRefusal(t, refusal, TooManyTries)
	if _, refusal := f.try("Ben", bensHome, "sesame"); refusal != nil {
		t.Errorf("another address is refused: %+v", refusal)
	}
	f.run(triesWindow)
	if _, refusal := f.try("Ann", annsHome, "sesame"); refusal != nil {
		t.Errorf("after a minute: %+v", refusal)
	}
}

func TestChatAllowsABurstAndThenALineAtATime(t *testing.T) {
	f := newMatch(t, Options{})
	ann, ben := f.join("Ann", annsHome), f.join("Ben", bensHome)
	flood := func() {
		for range ChatBurst + 3 {
			ann.send(&Say{Text: "hello"})
		}
	}
	flood()
	if passed, refused := len(ben.heard(ChatAll)), len(ann.heard(ChatReply)); passed != ChatBurst || refused != 3 {
		t.Errorf("%d passed, and %d were refused", passed, refused)
	}
	f.run(ChatEvery)
	ann.leave()
	ann = f.join("Ann", annsHome) // which must not fill her allowance
	flood()
	if passed := len(ben.heard(ChatAll)); passed != ChatBurst+1 {
		t.Errorf("%d passed in all", passed)
	}
}

func TestTeamChatStaysInTheTeam(t *testing.T) {
	f := newMatch(t, Options{Rules: teamRules})
	all := []*fakeClient{f.join("Ann", annsHome), f.join("Ben", bensHome), f.join("Cy", cysHome), f.join("Di", cysHome)}
	all[0].send(&Say{Text: "left", Team: true})
	listeners := 0
	for _, c := range all {
		listeners += len(c.heard(ChatTeam))
		if heard, mate := len(c.heard(ChatTeam)) > 0, c.avatar.Team == all[0].avatar.Team; heard != mate {
			t.Errorf("%s: heard %v, on her team %v", c.name, heard, mate)
		}
	}
	if listeners != 2 {
		t.Errorf("%d heard it", listeners)
	}
}

func TestTwoWhoWantEachOthersSideSwap(t *testing.T) {
	f := newMatch(t, Options{Rules: teamRules})
	ann, ben := f.join("Ann", annsHome), f.join("Ben", bensHome)
	hers, his := ann.avatar.Team, ben.avatar.Team
	if ann.send(&JoinTeam{Team: his}); ann.avatar.Team != hers {
		t.Fatal("she made the teams uneven")
	}
	if ben.send(&JoinTeam{Team: hers}); hers == his || ann.avatar.Team != his || ben.avatar.Team != hers {
		t.Errorf("they were %v and %v, and are %v and %v", hers, his, ann.avatar.Team, ben.avatar.Team)
	}
}

func TestAKickVoteBansForAWhile(t *testing.T) {
	f := newMatch(t, Options{})
	ann, ben, cy := f.join("Ann", annsHome), f.join("Ben", bensHome), f.join("Cy", cysHome)
	ann.send(&Motion{Kind: VoteKick, Member: cy.id})
	if f.run(time.Second); cy.dismissed != nil || ben.poll.Yes != 1 || ben.poll.Needed != 2 {
		t.Fatalf("with one vote, the poll is %+v", ben.poll)
	}
	ben.send(&Ballot{Serial: ben.poll.Serial, Yes: true})
	f.run(time.Second)
	wantRefusal(t, cy.dismissed, Banned)
	_, refusal := f.try("Cy again", cysHome, "")
	wantRefusal(t, refusal, Banned)
	f.run(kickLength + time.Second)
	f.join("Cy", cysHome)
}

func TestAFailedVoteMakesItsCallerWait(t *testing.T) {
	f := newMatch(t, Options{})
	ann, ben := f.join("Ann", annsHome), f.join("Ben", bensHome)
	motion := &Motion{Kind: VoteMode, Choice: "teams"}
	ann.send(motion)
	f.run(voteLength + time.Second)
	if ann.send(motion); f.vote != nil {
		t.Fatal("she called another at once")
	}
	f.run(failedVoteWait)
	ann.send(motion)
	f.run(time.Second)
	ben.send(&Ballot{Serial: ben.poll.Serial, Yes: true})
	f.run(time.Second)
	if _, rules := f.NextRound(); rules.Mode != world.Teams {
		t.Errorf("the next round is %s", rules.Mode)
	}
}

func TestABanSparesAHousemateWhoIsPlaying(t *testing.T) {
	f := newMatch(t, Options{})
	ann, ben := f.join("Ann", annsHome), f.join("Ben", annsHome)
	f.command("ban Ann 1h")
	f.run(time.Second)
	wantRefusal(t, ann.dismissed, Banned)
	if ben.dismissed != nil {
		t.Fatalf("Ben is put out: %+v", ben.dismissed)
	}
	ben.leave()
	f.join("Ben", annsHome)
	f.command("unban Ann")
	f.join("Ann", annsHome)
}

func TestTheConsoleChangesTheMatch(t *testing.T) {
	f := newMatch(t, Options{})
	f.join("Ann", annsHome)
	for _, line := range []string{"level foundry", "mode teams", "bots 3", "algo epadr predict=ahead", "algo sdr"} {
		f.command(line)
	}
	if s := f.Status(); s.Level != "foundry" || s.Mode != world.Teams || s.Bots != 3 || s.Algorithm != reckon.SDR || s.Round != 3 || f.reckoning.Predict != reckon.PredictAhead {
		t.Errorf("the status is %+v, and the predictor %q", s, f.reckoning.Predict)
	}
	for line, want := range map[string]Outcome{"dance": Misused, "bots": Misused, "bots many": Misused, "bots -1": Failed, "kick Nobody": Failed,
		"algo sdr predict=psychic": Failed, "algo snapshot predict=ahead": Failed} {
		if got := f.Command("test", line).Wait(); got.Outcome != want {
			t.Errorf("%s: %+v", line, got)
		}
	}
}

func TestAnAdminsCommandNeedsTheKeyAndRunsOnce(t *testing.T) {
	f := newMatch(t, Options{AdminKey: "captain"})
	ann := f.join("Ann", annsHome)
	challenge := f.AdminChallenge(ann.visit)
	outcome := func(key string) Outcome {
		command := &AdminCommand{Line: "restart", Serial: 1}
		command.Proof = Stretch(ForAdmin, key, challenge.Salt).Prove(Binding{Nonce: challenge.Nonce}, command.Signed())
		ann.send(command)
		return ann.reply.Outcome
	}
	got := []Outcome{outcome("cabin boy"), outcome("captain"), outcome("captain")}
	if !slices.Equal(got, []Outcome{Denied, Done, Denied}) || f.Status().Round != 2 {
		t.Errorf("the outcomes are %v, in round %d", got, f.Status().Round)
	}
}
