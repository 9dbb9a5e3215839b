# What the dependencies' POMs and jars do not say. The build stops if a licence needs a copyright line and has none.

introduction: |
  Third-party software in Joulebox

  Joulebox is under the Apache License, Version 2.0; see LICENSE. The jars in lib/ hold the software below,
  unchanged. Where its authors offer a choice of licences, the one named here is the one that Joulebox takes.
  The files in lib/prebuilt hold, compiled, parts of Go's standard library and of Python's, with Joulebox's changes.
  Java and Go's tools are not part of this archive. The bundled reviews name their sources, each in its own file.

# Go's standard library and the modules that it carries, which are compiled into lib/prebuilt.
go:
  licenses: [license: {id: BSD-3-Clause}]
  copyright: >-
    Copyright 2009 The Go Authors.
    The changes that Joulebox makes for guests are listed in dev/joulebox/toolchain/overlay/edits.txt.

# Those of the embedded components, below, that Python's packs in lib/prebuilt are made from.
compiled-python: ["org.graalvm.python:python-resources", Unicode Character Database 14.0]

# By Maven group, for jars that hold no copyright line.
copyrights:
  com.github.luben: Copyright (c) 2015-present, Luben Karavelov
  com.github.package-url: Its sources name no copyright holder.
  io.modelcontextprotocol.sdk: Copyright (c) 2025 Broadcom
  me.tongfei: Copyright (c) 2015-2020 Tongfei Chen
  org.codehaus.woodstox: Copyright (c) 2010- FasterXML.com
  org.eclipse.jetty: >-
    Copyright (c) 1995 Mort Bay Consulting Pty Ltd and others.
    UnixCrypt, in jetty-util: Copyright 1996 Aki Yoshida, modified April 2001 by Iris Van den Broeke, Daniel Deville.
  org.eclipse.jgit: Copyright (c) 2007, Eclipse Foundation, Inc. and its licensors
  org.jline: Copyright (c) 2002-2023, the original author(s)

# Code and data that are shipped inside another component's jar: CycloneDX components, by that jar's artifact.
embedded:
  joulebox-python:
    - group: org.graalvm.python
      name: python-language
      # A test holds these two to the version that runtime/python/pom.xml pins.
      version: 25.2.4
      purl: pkg:maven/org.graalvm.python/python-language@25.2.4
      licenses: [license: {id: UPL-1.0}, license: {id: PSF-2.0}]
      copyright: >-
        Copyright (c) 2018, 2026, Oracle and/or its affiliates.
        Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
        Only the package com.oracle.graal.python.pegparser is shipped, unchanged.
    - group: org.graalvm.python
      name: python-resources
      version: 25.2.4
      purl: pkg:maven/org.graalvm.python/python-resources@25.2.4
      licenses: [license: {id: PSF-2.0}, license: {id: UPL-1.0}]
      copyright: >-
        Copyright (c) 2001-2024 Python Software Foundation; All Rights Reserved.
        Copyright (c) 2018, 2026, Oracle and/or its affiliates.
        Only Python files of the standard library of CPython 3.12.8 are shipped, unchanged and with their own notices.
        The changes that Joulebox makes as it translates them are listed in dev/joulebox/python/library/edits.txt.
    - name: Unicode Character Database 14.0
      licenses: [license: {id: Unicode-DFS-2016}]
      copyright: Copyright (c) 1991-2021 Unicode, Inc. Tables derived from the data are shipped.
  jna:
    - name: libffi
      licenses: [license: {id: MIT}]
      copyright: Copyright (c) Anthony Green, Red Hat, Inc and others
  org.eclipse.jgit:
    - name: SHA-1 UbcCheck
      licenses: [license: {id: MIT}]
      copyright: Copyright (c) 2017 Marc Stevens and Dan Shumow
  sqlite-jdbc:
    - name: SQLite
      licenses: [license: {id: blessing}]
      copyright: In the public domain
  zstd-jni:
    - name: Zstandard
      licenses: [license: {id: BSD-3-Clause}]
      copyright: Copyright (c) Meta Platforms, Inc. and affiliates
