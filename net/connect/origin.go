//go:build !js

package connect

import (
	"fmt"
	"net"
	"net/http"
	"net/netip"
	"net/url"
	"slices"
	"strings"
)

// parseOrigins turns sites as people write them into what a browser sends.
func parseOrigins(sites []string) ([]string, error) {
	var origins []string
	for _, site := range sites {
		if site != "*" {
			u, err := url.Parse(strings.ToLower(site))
			if err != nil || u.Host == "" || u.Scheme != "http" && u.Scheme != "https" {
				return nil, fmt.Errorf("an origin is a site such as https://example.com, or *, not %q", site)
			}
			site = u.Scheme + "://" + withoutUsualPort(u.Host, u.Scheme)
		}
		origins = append(origins, site)
	}
	return origins, nil
}

func withoutUsualPort(host, scheme string) string {
	if scheme == "https" {
		return strings.TrimSuffix(host, ":443")
	}
	return strings.TrimSuffix(host, ":80")
}

// welcome reports whether a request may join. Another site's page may not, unless
// it is listed, or any page that a person on the host's network opened could play
// and guess passwords from inside. Programs other than browsers send no Origin.
func (l *Listener) welcome(r *http.Request) bool {
	origin := strings.ToLower(r.Header.Get("Origin"))
	if origin == "" || slices.Contains(l.config.Origins, "*") || slices.Contains(l.config.Origins, origin) {
		return true
	}
	scheme, site, ok := strings.Cut(origin, "://")
	// No page can set either header.
	forwarded, _, _ := strings.Cut(r.Header.Get("X-Forwarded-Host"), ",")
	return ok && site != "" && slices.ContainsFunc([]string{r.Host, forwarded}, func(host string) bool {
		return strings.EqualFold(withoutUsualPort(host, scheme), site)
	})
}

// FromWelcomePages keeps the pages of other sites from a route, unless they are in [Config.Origins], as /rtc and /ws do.
func (l *Listener) FromWelcomePages(next http.HandlerFunc) http.HandlerFunc {
	refusal := "this host does not admit pages from other sites: open its own link"
	if l.config.OriginAdvice != "" {
		refusal += ", or " + l.config.OriginAdvice
	}
	return func(w http.ResponseWriter, r *http.Request) {
		// Even a refused page may read the answer, so that it can say what is wrong.
		w.Header().Set("Access-Control-Allow-Origin", "*")
		if l.welcome(r) {
			next(w, r)
			return
		}
		l.config.Drops.Add("foreign origin")
		if l.refusals.Allow() {
			l.config.Log.Warn("refused", "address", l.Caller(r), "reason", "foreign origin", "origin", fmt.Sprintf("%.100s", r.Header.Get("Origin")))
		}
		w.Header().Set("Access-Control-Expose-Headers", "Deadreckon-Refusal")
		w.Header().Set("Deadreckon-Refusal", refusal)
		http.Error(w, refusal, http.StatusForbidden)
	}
}

// Caller returns the address of whoever made one of the listener's requests, as a proxy tells it if there is one.
func (l *Listener) Caller(r *http.Request) netip.Addr {
	if hops := r.Header.Values("X-Forwarded-For"); l.config.Proxy && len(hops) > 0 {
		// Only the last entry is the proxy's own word.
		last := hops[len(hops)-1]
		if address, err := netip.ParseAddr(strings.TrimSpace(last[strings.LastIndex(last, ",")+1:])); err == nil {
			return address.Unmap()
		}
	}
	return connOf(r).RemoteAddr().(*net.TCPAddr).AddrPort().Addr().Unmap()
}
