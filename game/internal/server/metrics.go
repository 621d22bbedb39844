//go:build !js

package server

import (
	"net/http"
	"sync/atomic"
	"time"

	"github.com/prometheus/client_golang/prometheus"
	"github.com/prometheus/client_golang/prometheus/collectors"
	"github.com/prometheus/client_golang/prometheus/promhttp"

	"deadreckon/game/internal/room"
	"deadreckon/net/transport"
)

// metrics serves /metrics. No label holds a player's name or address, or names a room.
type metrics struct {
	http.Handler
	steps, late prometheus.Histogram
}

func newMetrics(s *Server) metrics {
	steps := prometheus.NewHistogram(prometheus.HistogramOpts{Name: "deadreckon_step_seconds",
		Help: "The time that a step took, while anyone was connected.", Buckets: prometheus.ExponentialBuckets(1.0/60/128, 2, 11)})
	late := prometheus.NewHistogram(prometheus.HistogramOpts{Name: "deadreckon_step_late_seconds",
		Help: "How long after it was due a step began.", Buckets: prometheus.ExponentialBuckets(1.0/60/16, 2, 10)})
	registry := prometheus.NewRegistry()
	registry.MustRegister(steps, late, statusCollector{s}, collectors.NewGoCollector(), collectors.NewProcessCollector(collectors.ProcessCollectorOpts{}))
	return metrics{promhttp.HandlerFor(registry, promhttp.HandlerOpts{MaxRequestsInFlight: 4}), steps, late}
}

func (m metrics) observeStep(took, late time.Duration) {
	m.steps.Observe(took.Seconds())
	m.late.Observe(late.Seconds())
}

// statusCollector reads the match's status at each scrape.
type statusCollector struct{ server *Server }

// Describe says nothing, which tells the registry that the metrics are only known when collected.
func (statusCollector) Describe(chan<- *prometheus.Desc) {}

func (c statusCollector) Collect(out chan<- prometheus.Metric) {
	emit := func(kind prometheus.ValueType, name, help string, value float64, labels prometheus.Labels) {
		description := prometheus.NewDesc("deadreckon_"+name, help, nil, labels)
		metric, err := prometheus.NewConstMetric(description, kind, value)
		if err != nil {
			metric = prometheus.NewInvalidMetric(description, err)
		}
		out <- metric
	}
	const counter, gauge = prometheus.CounterValue, prometheus.GaugeValue
	status := c.server.currentStatus()
	emit(gauge, "match_info", "What is being played.", 1,
		prometheus.Labels{"level": room.CleanWord(status.Level), "mode": string(status.Mode), "algorithm": string(status.Algorithm)})
	emit(counter, "ticks_total", "Steps since the start, 60 a second.", float64(status.Tick), nil)
	emit(counter, "rounds_total", "Rounds started.", float64(status.Round), nil)
	emit(counter, "log_dropped_total", "Lines of output that could not be written.", float64(status.LogDropped), nil)
	emit(gauge, "max_clients", "The most players and spectators at once.", float64(status.MaxClients), nil)
	emit(counter, "sent_bytes_total", "Bytes sent to clients, with headers.", float64(c.server.traffic.sent.Load()), nil)
	emit(counter, "received_bytes_total", "Bytes received from clients, with headers.", float64(c.server.traffic.received.Load()), nil)

	clients := map[string]int{"udp": 0, "webrtc": 0, "websocket": 0}
	var worstRTT float64
	for _, player := range status.Players {
		if !player.Bot {
			clients[player.Transport]++
			worstRTT = max(worstRTT, player.RTT/1000)
		}
	}
	for transport, n := range clients {
		emit(gauge, "clients", "Players and spectators.", float64(n), prometheus.Labels{"transport": transport})
	}
	emit(gauge, "spectators", "Clients that only watch.", float64(status.Spectators), nil)
	emit(gauge, "bots", "Bots in play.", float64(status.Bots), nil)
	emit(gauge, "worst_rtt_seconds", "The longest round trip to any client.", worstRTT, nil)
	if t := status.Totals; t != nil {
		emit(gauge, "rooms", "Rooms that are open.", float64(t.Public), prometheus.Labels{"access": "public"})
		emit(gauge, "rooms", "Rooms that are open.", float64(t.Rooms-t.Public), prometheus.Labels{"access": "private"})
		emit(gauge, "mod_rooms", "Rooms that play their owners' mods.", float64(t.Modded), nil)
		emit(counter, "mods_stopped_total", "Mods that took too much time.", float64(t.ModsStopped), nil)
		emit(gauge, "max_rooms", "The most rooms at once.", float64(t.Limit), nil)
		emit(gauge, "overloaded", "1 while the rooms run late, and so no new one opens.", map[bool]float64{true: 1}[t.Overloaded], nil)
		emit(counter, "rooms_opened_total", "Rooms opened.", float64(t.Opened), nil)
		for why, n := range t.Closed {
			emit(counter, "rooms_closed_total", "Rooms closed.", float64(n), prometheus.Labels{"reason": string(why)})
		}
		for why, n := range t.Refused {
			emit(counter, "rooms_refused_total", "Requests to open or find a room that were refused.", float64(n), prometheus.Labels{"reason": string(why)})
		}
	}
	for by, counts := range map[string]map[string]int{"match": status.Dropped, "transport": status.TransportDrops} {
		for reason, n := range counts {
			emit(counter, "dropped_total", "Packets, messages and connections refused.", float64(n), prometheus.Labels{"by": by, "reason": reason})
		}
	}
}

// traffic counts the bytes of every pipe.
type traffic struct{ sent, received atomic.Int64 }

type countedPipe struct {
	transport.Pipe
	traffic  *traffic
	down, up int              // the overheads
	upkeep   transport.Upkeep // as far as it has been counted
}

func (t *traffic) count(pipe transport.Pipe) transport.Pipe {
	return &countedPipe{Pipe: pipe, traffic: t, down: pipe.Info().Overhead, up: pipe.Info().UpOverhead()}
}

func (p *countedPipe) Send(now time.Duration, datagram []byte) {
	upkeep := p.Info().Upkeep
	p.traffic.sent.Add(int64(len(datagram) + p.down + upkeep.Down - p.upkeep.Down))
	p.traffic.received.Add(int64(upkeep.Up - p.upkeep.Up))
	p.upkeep = upkeep
	p.Pipe.Send(now, datagram)
}

func (p *countedPipe) Receive(now time.Duration) ([]byte, bool) {
	datagram, ok := p.Pipe.Receive(now)
	if ok {
		p.traffic.received.Add(int64(len(datagram) + p.up))
	}
	return datagram, ok
}
