package room

import (
	"errors"
	"fmt"
	"log/slog"
	"math/rand/v2"
	"regexp"
	"slices"
	"strings"
	"unicode"
)

// Code names a room on a server, as in tiger-maple-radio-482. It is a private room's only secret.
type Code string

// codeWords are short, and none sounds like another. Stored codes use them, so none may be taken away.
var codeWords = strings.Fields(`
	acorn alarm album amber anchor angel apple april arrow atlas autumn bacon badge bagel bamboo banjo
	barrel basket beacon beetle bench bingo biscuit blanket bonus bottle bridge bronze bubble bucket buffalo button
	cabin cactus camel camera candle canoe canyon carpet carrot castle cello chalk cherry chess circus cliff
	clock cloud cobra coconut coffee comet copper coral cotton cousin crayon cricket crown crystal daisy delta
	denim diamond dinner disco doctor dolphin domino dragon drum eagle echo elbow elephant emerald engine falcon
	feather fence festival finger flag flute forest fossil fountain fox frog galaxy garden garlic gecko giant
	ginger giraffe glacier glove gold gorilla granite grape guitar hammer harvest helmet hero hippo honey hotel
	igloo insect island ivory jacket jaguar jazz jelly jigsaw judo jungle kangaroo kayak kettle kitchen kiwi
	koala ladder lagoon lantern laptop laser lava lemon leopard lily lion lizard lobster lunch magnet mango
	maple marble meadow melon meteor mirror mosaic motor muffin museum music napkin needle ninja noodle north
	novel nugget oasis ocean octopus olive onion opera orange orbit ostrich otter oyster panda paper parrot
	pasta peach peanut pebble pelican pencil penguin pepper piano picnic pillow pilot pirate pizza planet plum
	polar pony popcorn potato prince pumpkin puzzle pyramid rabbit radar radio rainbow raven ribbon river robot
	rocket ruby saddle salad salmon sandal saturn shadow shark silver sofa spider spoon statue sugar summer
	sushi table taco tango taxi temple tennis thunder ticket tiger toast tomato tractor trumpet tulip tunnel
	turtle umbrella unicorn valley velvet violin volcano waffle walnut walrus window winter wizard wolf yoga zebra`)

// Machine is the last digit of every code that one of several servers gives out, by which a proxy tells them apart.
type Machine int

// AnyMachine leaves the last digit to chance.
const AnyMachine Machine = -1

// NewCode makes up a code: one of 16.8 billion, or a tenth of that for one machine. Chance must be secret.
func NewCode(chance *rand.Rand, machine Machine) Code {
	word := func() string { return codeWords[chance.IntN(len(codeWords))] }
	if machine == AnyMachine {
		machine = Machine(chance.IntN(10))
	}
	return Code(fmt.Sprintf("%s-%s-%s-%02d%d", word(), word(), word(), chance.IntN(100), machine))
}

// ErrNoCode is the error of a text that has not even the shape of a code.
var ErrNoCode = errors.New("a room's code is three words and three digits, such as tiger-maple-radio-482")

const (
	gap         = `[\s\pZ\pP]`
	codePattern = `([a-z]+)` + gap + `+([a-z]+)` + gap + `+([a-z]+)` + gap + `*(\d) ?(\d) ?(\d)`
)

var codeShape = regexp.MustCompile(`^` + gap + `*` + codePattern + gap + `*$`)

// ParseCode reads a code in any case, with spaces or any punctuation between its parts.
func ParseCode(typed string) (Code, error) {
	parts := codeShape.FindStringSubmatch(strings.ToLower(typed))
	if parts == nil {
		return "", ErrNoCode
	}
	for _, word := range parts[1:4] {
		if !slices.Contains(codeWords, word) {
			return "", fmt.Errorf("no room's code has the word %.20q; check its spelling", word)
		}
	}
	return Code(strings.Join(parts[1:4], "-") + "-" + strings.Join(parts[4:], "")), nil
}

// Valid reports whether c is a code as a server writes it.
func (c Code) Valid() bool {
	parsed, err := ParseCode(string(c))
	return err == nil && parsed == c
}

var codeDigits = regexp.MustCompile(`\d{3}`)

// LooksLikeCode reports whether a text may be a mistyped code. Two of the words of codes are not
// enough without a third word or the digits, since they also name machines, like kitchen-laptop.
func LooksLikeCode(text string) bool {
	words := strings.FieldsFunc(strings.ToLower(text), func(r rune) bool { return !unicode.IsLetter(r) })
	if len(words) < 3 && !codeDigits.MatchString(text) {
		return false
	}
	return len(slices.DeleteFunc(words, func(word string) bool { return !slices.Contains(codeWords, word) })) >= 2
}

var codeInText = regexp.MustCompile(`(?i)` + codePattern)

// HideCodes is a log's ReplaceAttr, since people say codes in chat and in commands. It also hides a code with one word misspelt.
func HideCodes(_ []string, attr slog.Attr) slog.Attr {
	if attr.Value.Kind() != slog.KindString {
		return attr
	}
	return slog.String(attr.Key, codeInText.ReplaceAllStringFunc(attr.Value.String(), func(text string) string {
		if LooksLikeCode(text) {
			return "CODE"
		}
		return text
	}))
}
