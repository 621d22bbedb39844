package menus

import (
	"crypto/rand"
	"strings"
)

// passwordWords is 256 short words, so that a random byte picks one evenly.
const passwordWords = `
acid arch army atom baby back bag bank barn bath bed belt bike bird blob boat
body bolt bone book boot box bulb bus cab cafe cage cake calm camp cap card
cart cat cave chef chin chip city clay clip club coal coat code coin cold cone
cook cord cork corn cow crab crew crop crow cube cup dark dart dawn deck desk
dice dish dog doll dome door drum duck dune dust east echo edge egg elk exit
face farm fast fern fig film fire fish five flag foam fog food foot fork fox
frog fuel game gap gear gem gift glow glue goal goat gold golf grid gulf gull
ham hand harp hat hawk hen herb hero hill hive home hood hook hope horn hut
ice idea ink iron ivy jade jam jar jazz jeep jet joke jug jump king kite
kiwi lake lamp land lava lawn leaf leg lens lid lily lime line lion lock log
loop luck map mask menu milk mint moon moss moth mud mug mule nail neck nest
net nine noon note nut oak oil open oval oven owl page palm park path pen
pet pig pin pink pipe plan plug poem pond pony pool pot puma quiz raft ramp
reef rice rock roof room rope ruby rug rust safe salt sand seal ship shoe shop
silk six sky slow snow soap sock soda sofa song soup star swan taco tank taxi
tent tile town toy tree tuba tuna twig van vase vest wall wasp web wing wolf`

// randomPassword returns five random words, which is 40 bits.
func randomPassword() string {
	words, picks := strings.Fields(passwordWords), make([]byte, 5)
	rand.Read(picks) // it never fails
	var chosen []string
	for _, pick := range picks {
		chosen = append(chosen, words[pick])
	}
	return strings.Join(chosen, "-")
}
