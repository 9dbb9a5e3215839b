<#import "parts.ftlh" as ui>
<#-- level is that of a block's heading. In a table headed "Group", each row leads to its group. -->
<#macro show blocks level>
<#list blocks as block>
<#if block.kind == "table">
<div class="scroll" tabindex="0" role="group" aria-label="Table"><table>
<thead><tr><#list block.rows[0] as cell><th scope="col"><#if cell?has_content>${cell}<#else>Note</#if></th></#list></tr></thead>
<tbody><#list block.rows[1..] as row>
<tr><#list row as cell><td><#if cell?is_first && block.rows[0][0] == "Group"><a href="#group-${cell}">Group ${cell}</a><#elseif cell == "FAILED"><span class="status" data-status="affected">failed</span><#else>${cell}</#if></td></#list></tr></#list>
</tbody></table></div>
<#elseif ["title", "heading", "warning"]?seq_contains(block.kind)>
<h${level} class="${block.kind}-block">${block.text}</h${level}>
<#else>
<p class="${block.kind}-block">${block.text}</p>
</#if>
</#list>
</#macro>
<!DOCTYPE html>
<html lang="en">
<head>
<meta charset="utf-8">
<meta http-equiv="Content-Security-Policy" content="default-src 'none'; style-src '${styleHash}'; img-src data:; base-uri 'none'; form-action 'none'">
<meta name="viewport" content="width=device-width, initial-scale=1">
<meta name="color-scheme" content="light dark">
<meta name="robots" content="noindex">
<meta name="referrer" content="no-referrer">
<title>${headline}</title>
<link rel="icon" href="data:,">
<style>${style?no_esc}</style>
</head>
<body>
<a class="skip" href="#main">Skip to the content</a>
<header class="night">
  <div class="masthead">
    <div class="wrap">
      <span class="brand"><@ui.mark/><b>Joulebox</b> <span>internal report</span></span>
      <nav aria-label="Report"><a href="#hosts">Hosts</a> <a href="#groups">Groups</a> <a href="#exposed">Exposed</a></nav>
    </div>
  </div>
  <div class="wrap lead">
    <h1>${headline}</h1>
    <p>Assessed on ${date}. This report names hosts and their open CVEs, so keep it within the team.</p>
  </div>
</header>
<main id="main" class="wrap">
<#if warnings?has_content><section class="incomplete"><@show warnings 2/></section></#if>
<section id="hosts"><@show overview 2/></section>
<section id="groups">
<h2>Each group's own report</h2>
<#list groups as group>
<details class="more">
<summary>Group ${group?counter?c}: ${group.label}, ${group.kernel}<#if group.failed> <span class="status" data-status="affected">failed</span></#if></summary>
<div id="group-${group?counter?c}">
<p>Hosts: ${group.hosts?join(", ")}</p>
<@show group.blocks 3/>
</div>
</details>
</#list>
</section>
<section id="notes"><@show notes 2/></section>
<section id="exposed"><@show exposed 2/></section>
</main>
<footer class="footer"><p class="wrap">joulebox-assess ${version}</p></footer>
</body>
</html>
