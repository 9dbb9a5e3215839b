package main

var advance = advanceOnCores
