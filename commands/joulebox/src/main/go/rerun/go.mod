module rerun

go 1.26

// Reading the cgroup's CPU limit would only slow every start.
godebug (
	containermaxprocs=0
	updatemaxprocs=0
)
