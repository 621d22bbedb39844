package dial

import (
	"net/url"
	"regexp"
	"strings"
)

// WithPassword returns a link that carries a password, encoded so that it has one meaning.
func WithPassword(link, password string) string {
	if password == "" {
		return link
	}
	return link + "#password=" + strings.ReplaceAll(url.QueryEscape(password), "+", "%20")
}

var (
	formSyntax = regexp.MustCompile(`^[\w-]+=[^&]*(&[\w-]+=[^&]*)*$`)
	escape     = regexp.MustCompile(`%[0-9A-Fa-f]{2}`)
)

// LinkPassword reads the password in what follows a link's #. It may be encoded
// as in a form, where + is a space and & ends it, or written out by hand. If both
// readings are possible and differ, the form's comes first; otherwise plain is "".
func LinkPassword(fragment string) (password, plain string) {
	written, byHand := strings.CutPrefix(strings.TrimPrefix(fragment, "#"), "password=")
	form, err := url.ParseQuery(strings.TrimPrefix(fragment, "#"))
	if !byHand {
		return form.Get("password"), ""
	}
	// A browser escapes spaces and accents even in a password that was written out.
	plain = escape.ReplaceAllStringFunc(written, func(code string) string {
		character, _ := url.PathUnescape(code)
		return character
	})
	if password = plain; err == nil && formSyntax.MatchString("password="+written) {
		password = form.Get("password")
	}
	for _, other := range []string{plain, written} {
		if other != password {
			return password, other
		}
	}
	return password, ""
}
