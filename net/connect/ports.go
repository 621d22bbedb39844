//go:build !js

package connect

import (
	"fmt"
	"net"
	"slices"
	"strconv"
)

// badPorts are those that the Fetch standard has browsers refuse, since other protocols use them.
var badPorts = []int{1, 7, 9, 11, 13, 15, 17, 19, 20, 21, 22, 23, 25, 37, 42, 43, 53, 69, 77, 79, 87, 95, 101, 102, 103, 104, 109, 110,
	111, 113, 115, 117, 119, 123, 135, 137, 139, 143, 161, 179, 389, 427, 465, 512, 513, 514, 515, 526, 530, 531, 532, 540, 548, 554, 556,
	563, 587, 601, 636, 989, 990, 993, 995, 1719, 1720, 1723, 2049, 3659, 4045, 4190, 5060, 5061, 6000, 6566, 6665, 6666, 6667, 6668,
	6669, 6679, 6697, 10080}

// PortWarning says that browsers cannot open the links, or is "". Behind a proxy they never see these ports.
func (c Config) PortWarning() string {
	for _, address := range []string{c.Public, c.Address} {
		_, digits, _ := net.SplitHostPort(address) // with no port, it has the default or the other's
		if port, _ := strconv.Atoi(digits); slices.Contains(badPorts, port) && !c.Proxy {
			return fmt.Sprintf("browsers refuse to open port %d, so only the desktop game can join there; choose another, such as 7777", port)
		}
	}
	return ""
}
