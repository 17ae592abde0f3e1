package main

import "os"

type counter struct{ total int }

func triple(amount int) int {
	return amount*3 ^ amount>>8 // @triple-body
}

//go:noinline
func (c *counter) add(amount int) {
	c.total += triple(amount) // @calls-triple
}

var indirectly = triple

func main() {
	var c counter
	c.add(indirectly(len(os.Args)))
	os.Exit(c.total - 9)
}
