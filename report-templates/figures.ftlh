<#-- The site's drawings. Colours come from figures.css. -->

<#import "parts.ftlh" as ui>

<#macro syscallMap>
<#local columns = 24 pitch = 20 size = 15>
<svg class="map" viewBox="0 0 ${(columns * pitch - pitch + size)?c} ${((surface.cells?size / columns)?ceiling * pitch - pitch + size)?c}" role="img" aria-label="${surface.example} may make ${surface.admitted?size} of ${surface.cells?size} system calls: ${surface.admitted?join(", ")}">
<#list surface.cells as cell>
<rect class="${cell.state}" x="${(cell?index % columns * pitch)?c}" y="${((cell?index / columns)?floor * pitch)?c}" width="${size}" height="${size}" rx="2"><title>${cell.name}: ${cell.state}</title></rect>
</#list>
</svg>
</#macro>

<#function at value><#return value?string("0.##") + "%"></#function>

<#-- It has no viewBox: the bars stretch with the page, and the text keeps its size. -->
<#macro quarters>
<svg class="chart<#if chart.crowded> crowded</#if>" width="100%" height="340" role="img" aria-labelledby="chart-title" aria-describedby="chart-changes">
<defs><pattern id="hatch" width="6" height="6" patternUnits="userSpaceOnUse" patternTransform="rotate(45)"><rect width="2" height="6"/></pattern></defs>
<#list chart.ticks as tick>
<line class="grid" x1="0" x2="100%" y1="${at(tick.top)}" y2="${at(tick.top)}"/>
<text x="-8" y="${at(tick.top)}" dy="4" text-anchor="end">${tick.label}</text>
</#list>
<#list chart.bars as bar>
<g class="${bar.kind}">
<#if bar.kind == "missing">
<text class="gap" x="${at(bar.middle)}" y="100%" dy="-8" text-anchor="end">no figure</text>
<#else>
<rect x="${at(bar.left)}" y="${at(bar.top)}" width="${at(bar.width)}" height="${at(bar.height)}"><title>${bar.label}: ${bar.count}<#if bar.kind == "unverified">, not verified</#if></title></rect>
<text class="value" x="${at(bar.middle)}" y="${at(bar.top)}" dy="-7" text-anchor="middle">${bar.count}<#if bar.kind == "unverified">†</#if></text>
</#if>
<text class="quarter" x="${at(bar.middle)}" y="100%" dy="18" text-anchor="middle">Q${bar.quarter}</text>
</g>
</#list>
<#list chart.years as year>
<text class="year" x="${at(year.left)}" y="100%" dy="38">${year.label}</text>
</#list>
</svg>
</#macro>

<#macro box words x y width class="">
<g class="box ${class}" transform="translate(${x?c} ${y?c})">
<rect width="${width?c}" height="140" rx="6"/>
<text class="name" x="20" y="36">${ui.plain(words.title)}</text>
<#list words.lines[0..*3] as line><text x="20" y="${66 + 23 * line?index}">${ui.plain(line)}</text></#list>
</g>
</#macro>

<#-- A lane for each call, from x to the wall or through it. The wall stands at x + run. -->
<#macro lanes x y run beyond>
<#local calls = surface.syscalls>
<#local passing = (calls?size > 2)?then([calls[0], "${calls?size - 1} more calls"], calls) stopped = ["futex", "clone", "execve", "mmap"]>
<g transform="translate(${x?c} ${y?c})">
<rect class="wall" x="${run?c}" y="-26" width="8" height="250" rx="2"/>
<#list passing as call>
<g class="lane passes" transform="translate(0 ${call?index * 38})"><text x="12" y="-8">${call}</text><path d="M0 0H${(run + beyond)?c}m-7 -5l7 5l-7 5"/></g>
</#list>
<#list stopped as call>
<g class="lane stops" transform="translate(0 ${76 + call?index * 38})"><text x="12" y="-8">${call}</text><path class="dashed" d="M0 0H${(run - 24)?c}"/><path d="M${(run - 19)?c} -5l10 10m0 -10l-10 10"/></g>
</#list>
<path class="flow" d="M0 0V190"/>
<g class="box kernel" transform="translate(${(run + beyond + 4)?c} -26)">
<rect width="112" height="90" rx="6"/><text class="name" x="56" y="41" text-anchor="middle">Host</text><text class="name" x="56" y="63" text-anchor="middle">kernel</text>
</g>
<text class="aside" x="${(run - 8)?c}" y="218" text-anchor="end">refused</text>
</g>
</#macro>

<#macro path>
<#local words = copy.path.diagram>
<#local label>${words.source.title} becomes a program on the ${words.runtime.title}. At the ${words.boundary.title}, ${surface.example} may call ${surface.syscalls?join(", ")}. Calls such as futex, clone, execve and mmap are refused.</#local>
<svg class="diagram wide" viewBox="0 0 1080 254" role="img" aria-label="${ui.plain(label)}">
<@box words.source 1 53 200 "untrusted"/>
<path class="flow" d="M201 123H291m-7 -5l7 5l-7 5"/><text class="aside" x="246" y="113" text-anchor="middle">compile</text>
<@box words.runtime 295 53 230/>
<path class="flow" d="M525 123H565"/>
<@box words.boundary 739 111 206 "boundary"/>
<@lanes 565 28 170 228/>
</svg>
<svg class="diagram tall" viewBox="0 0 330 788" role="img" aria-label="${ui.plain(label)}">
<@box words.source 1 1 328 "untrusted"/>
<path class="flow" d="M21 141V187m-5 -7l5 7l5 -7"/><text class="aside" x="36" y="170">compile</text>
<@box words.runtime 1 191 328/>
<path class="flow" d="M21 331V560"/>
<@box words.boundary 60 365 269 "boundary"/>
<path class="tie" d="M175 505V536"/>
<@lanes 21 560 150 42/>
</svg>
</#macro>

<#macro meter value most>
<svg class="meter" width="100%" height="10" aria-hidden="true"><rect class="track" width="100%" height="10" rx="2"/><rect width="${at(100 * value / most)}" height="10" rx="2"/></svg>
</#macro>
