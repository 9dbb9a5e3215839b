# What the dependencies' POMs and jars do not say. The build stops if a licence needs a copyright line and has none.

# By Maven group, for jars that hold no copyright line.
copyrights:
  com.github.package-url: Its sources name no copyright holder.
  io.modelcontextprotocol.sdk: Copyright (c) 2025 Broadcom
  me.tongfei: Copyright (c) 2015-2020 Tongfei Chen
  org.codehaus.woodstox: Copyright (c) 2010- FasterXML.com
  org.jline: Copyright (c) 2002-2023, the original author(s)

# Code and data that are shipped inside another component's jar.
embedded:
  - inside: joulebox-python
    group: org.graalvm.python
    name: python-language
    # The jar's module pins the version, and keeps only the parser.
    versionFrom: runtime/python/pom.xml
    licences: [UPL-1.0, PSF-2.0]
    copyright: >-
      Copyright (c) 2018, 2026, Oracle and/or its affiliates.
      Copyright (c) 2001 Python Software Foundation; All Rights Reserved.
      Only the package com.oracle.graal.python.pegparser is shipped, unchanged.
  - inside: joulebox-python
    name: Unicode Character Database 14.0
    licences: [Unicode-DFS-2016]
    copyright: Copyright (c) 1991-2021 Unicode, Inc. Tables derived from the data are shipped.
  - inside: jna
    name: libffi
    licences: [MIT]
    copyright: Copyright (c) Anthony Green, Red Hat, Inc and others
  - inside: sqlite-jdbc
    name: SQLite
    licences: [blessing]
    copyright: In the public domain
