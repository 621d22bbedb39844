// Package e2e tests the built game from outside: the real window under Xvfb,
// with real keys and clicks, and the real page in Chromium. The tests need
// the build tag e2e, and Xvfb, xdotool, ImageMagick and Chromium on the PATH.
//
// They wait for what package probe reports, never for a fixed time, so they hold on a slow machine.
package e2e
