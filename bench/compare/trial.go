//go:build unix

package main

import (
	"context"
	"fmt"

	"github.com/resillint/resillint/bench/internal/measure"
)

// A trial runs resillint and its peers in turn, several times over.
type trial struct {
	title  string
	ours   measure.Command
	peers  []peer
	warmUp bool         // run each command once before measuring
	before func() error // called before each round, if set
}

type peer struct {
	name    string
	command measure.Command
	// The most that resillint may take, as a share of the peer's; 0 if there is no target.
	time, memory float64
}

const header = `| Scenario | Peer | resillint | Peer's | Time, ours ÷ peer's | Memory, ours ÷ peer's |
|---|---|---|---|---|---|
`

// run prints a row for each peer.
func (t *trial) run(ctx context.Context, dir string, count int) error {
	commands := []measure.Command{t.ours}
	for _, p := range t.peers {
		commands = append(commands, p.command)
	}
	samples := make([][]measure.Sample, len(commands))
	round := func() error {
		for i, c := range commands {
			s, err := c.Run(ctx, dir)
			if err != nil {
				return err
			}
			samples[i] = append(samples[i], s)
		}
		return nil
	}
	if t.warmUp {
		if err := round(); err != nil {
			return err
		}
		clear(samples)
	}
	for range count {
		if t.before != nil {
			if err := t.before(); err != nil {
				return err
			}
		}
		if err := round(); err != nil {
			return err
		}
	}

	ours := measure.Median(samples[0])
	for i, p := range t.peers {
		theirs := measure.Median(samples[i+1])
		fmt.Printf("| %s | %s | %s | %s | %s | %s |\n", t.title, p.name, cost(ours), cost(theirs),
			ratio(ours.Wall.Seconds()/theirs.Wall.Seconds(), p.time), ratio(ours.MiB()/theirs.MiB(), p.memory))
	}
	return nil
}

func cost(s measure.Sample) string {
	return fmt.Sprintf("%.2f s (CPU %.1f s), %.0f MiB", s.Wall.Seconds(), s.CPU.Seconds(), s.MiB())
}

func ratio(value, target float64) string {
	switch {
	case target == 0:
		return fmt.Sprintf("%.2f", value)
	case value <= target:
		return fmt.Sprintf("%.2f (target %.2f)", value, target)
	}
	return fmt.Sprintf("%.2f (**misses** %.2f)", value, target)
}
