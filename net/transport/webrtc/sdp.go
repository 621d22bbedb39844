//go:build !js

package webrtc

import (
	"crypto"
	"crypto/x509"
	"errors"
	"fmt"
	"strings"

	"github.com/pion/dtls/v3/pkg/crypto/fingerprint"
	"github.com/pion/ice/v4"

	"deadreckon/net/transport"
)

// offer is all that the host uses of a browser's SDP. It reads no address there.
type offer struct {
	mid, user, password string
	hash                crypto.Hash
	fingerprint         string // of the browser's certificate
}

// parseOffer refuses an offer that would have the host speak first.
func parseOffer(sdp string) (o offer, err error) {
	sections := 0
	for _, line := range strings.FieldsFunc(sdp, func(r rune) bool { return r == '\r' || r == '\n' }) {
		switch key, value, _ := strings.Cut(line, ":"); {
		case key == "a=ice-lite", key == "a=setup" && value != "actpass" && value != "active":
			return o, errors.New("the browser must lead both ICE and DTLS")
		case strings.HasPrefix(line, "m="):
			if sections++; sections > 1 || !strings.HasPrefix(line, "m=application ") {
				return o, errors.New("only one data section is accepted")
			}
		case key == "a=mid":
			o.mid = value
		case key == "a=ice-ufrag":
			o.user = value
		case key == "a=ice-pwd":
			o.password = value
		case key == "a=fingerprint":
			var name string
			name, o.fingerprint, _ = strings.Cut(value, " ")
			if o.hash, err = fingerprint.HashFromString(name); err != nil {
				return o, err
			}
		}
	}
	if sections == 0 || o.mid == "" || o.user == "" || o.password == "" || o.fingerprint == "" {
		return o, errors.New("it needs a data section with its mid, ICE's credentials and a fingerprint")
	}
	return o, nil
}

// verify checks that a DTLS client is the browser that made the offer.
func (o offer) verify(chain [][]byte, _ [][]*x509.Certificate) error {
	if len(chain) > 0 {
		if got, err := fingerprintOf(chain[0], o.hash); err == nil && strings.EqualFold(got, o.fingerprint) {
			return nil
		}
	}
	return errors.New("the certificate is not the offer's")
}

func fingerprintOf(certificate []byte, hash crypto.Hash) (string, error) {
	return fingerprint.Fingerprint(&x509.Certificate{Raw: certificate}, hash)
}

// As DTLS's server, which "passive" makes it, the host sends nothing large before its cookie comes back.
const answerForm = `v=0
o=- 0 0 IN IP4 0.0.0.0
s=-
t=0 0
a=ice-lite
a=group:BUNDLE %[1]s
m=application 9 UDP/DTLS/SCTP webrtc-datachannel
c=IN IP4 0.0.0.0
a=mid:%[1]s
a=ice-ufrag:%s
a=ice-pwd:%s
a=fingerprint:sha-256 %s
a=setup:passive
a=sctp-port:5000
a=max-message-size:%d
`

// answer returns the host's SDP, once its agent has gathered.
func (o offer) answer(agent *ice.Agent, certificate []byte) (string, error) {
	user, password, userErr := agent.GetLocalUserCredentials()
	candidates, candidatesErr := agent.GetLocalCandidates()
	own, err := fingerprintOf(certificate, crypto.SHA256)
	sdp := fmt.Sprintf(answerForm, o.mid, user, password, strings.ToUpper(own), transport.MaxDatagram)
	for _, candidate := range candidates {
		sdp += "a=candidate:" + candidate.Marshal() + "\n"
	}
	return strings.ReplaceAll(sdp+"a=end-of-candidates\n", "\n", "\r\n"), errors.Join(userErr, candidatesErr, err)
}
