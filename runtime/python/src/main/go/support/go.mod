module joulebox/python

go 1.26
