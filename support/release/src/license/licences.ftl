<#-- The licences that each dependency offers, as JSON, for the SBOM and the notices. -->
{
<#list dependencyMap as entry>
  "${entry.getKey().groupId}:${entry.getKey().artifactId}": [<#list entry.getValue() as name>"${name?json_string}"<#sep>, </#list>]<#sep>,
</#list>
}
