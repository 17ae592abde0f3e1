// Goroutines that compute, allocate and start a program, under Go's own signals and stacks.
package main

import (
	"fmt"
	"os/exec"
)

func sum(results chan<- int) {
	total := 0
	for i := 0; i < 20_000_000; i++ {
		total += len(make([]byte, i%64)) + i%7
	}
	results <- total
}

func main() {
	results := make(chan int)
	for i := 0; i < 2; i++ {
		go sum(results)
	}
	fmt.Println(<-results+<-results, exec.Command("false").Run())
}
