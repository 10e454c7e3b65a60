package main

import (
	"slices"

	"adrbot/miner/internal/learn"
)

// Every product here is wrapped in float64(), which forbids the fused
// multiply-add that some processors would otherwise round differently.

// problem is a logistic regression with a penalty on the squares of its weights.
type problem struct {
	rows    [][]learn.Entry
	labels  []float64
	scales  []float64
	freedom float64
}

// biasScale leaves the bias almost free of the penalty.
const biasScale = 5

// gradient returns the slope of the loss at some weights, of which the last is the bias.
func (p problem) gradient(weights []float64) []float64 {
	bias := len(weights) - 1
	slope := slices.Clone(weights)
	for i, row := range p.rows {
		odds := float64(weights[bias] * biasScale)
		for _, e := range row {
			odds += float64(weights[e.Feature] * p.value(e))
		}
		miss := float64(p.freedom * (learn.Logistic(odds) - p.labels[i]))
		for _, e := range row {
			slope[e.Feature] += float64(miss * p.value(e))
		}
		slope[bias] += float64(miss * biasScale)
	}
	return slope
}

func (p problem) value(e learn.Entry) float64 {
	return float64(p.scales[e.Feature]*float64(e.Value)) / learn.One
}

// step is one move of the descent, and how the slope changed along it.
type step struct{ move, change []float64 }

// minimise finds the lowest point of a convex function from its slope, by L-BFGS.
func minimise(gradient func([]float64) []float64, size int) []float64 {
	const memory, mostSteps, flat = 10, 400, 1e-6
	at := make([]float64, size)
	slope := gradient(at)
	var history []step
	for n := 0; n < mostSteps && dot(slope, slope) > flat; n++ {
		move := direction(slope, history)
		next := gradient(plus(at, 1, move))
		// A move that ends on a much steeper rise has overshot.
		for dot(next, move) > -0.5*dot(slope, move) {
			move = plus(move, -0.5, move)
			next = gradient(plus(at, 1, move))
		}
		history = append(history[max(len(history)-memory+1, 0):], step{move, plus(next, -1, slope)})
		at, slope = plus(at, 1, move), next
	}
	return at
}

// direction estimates the way to the lowest point, from how the slope has changed so far.
func direction(slope []float64, history []step) []float64 {
	way := plus(slope, -2, slope)
	shares := make([]float64, len(history))
	for i, s := range slices.Backward(history) {
		shares[i] = dot(s.move, way) / dot(s.move, s.change)
		way = plus(way, -shares[i], s.change)
	}
	if n := len(history); n > 0 {
		last := history[n-1]
		way = plus(way, dot(last.move, last.change)/dot(last.change, last.change)-1, way)
	}
	for i, s := range history {
		way = plus(way, shares[i]-dot(s.change, way)/dot(s.move, s.change), s.move)
	}
	return way
}

func dot(a, b []float64) float64 {
	sum := 0.0
	for i := range a {
		sum += float64(a[i] * b[i])
	}
	return sum
}

// plus returns a + times·b.
func plus(a []float64, times float64, b []float64) []float64 {
	sum := make([]float64, len(a))
	for i := range a {
		sum[i] = a[i] + float64(times*b[i])
	}
	return sum
}
