{#
    A row's `checksum` is that of the model that it builds or tests. Two kinds of code have no such row: a singular
    test's, and an ephemeral model's. `other_checksums` lists those,
    each as a unique id, a space and a short checksum.
#}
{% macro _add_other_checksums(row, node) %}
    {%- set nodes = [node] if row['resource_type'] == 'test' else [] %}
    {%- for unique_id in hindsight._inlined_ids(node) %}
        {%- do nodes.append(graph.nodes[unique_id]) %}
    {%- endfor %}

    {%- set entries = [] %}
    {%- for coded in nodes if coded.checksum %}
        {%- do entries.append(coded.unique_id ~ ' ' ~ coded.checksum.checksum[:8]) %}
    {%- endfor %}
    {%- do row.update({'other_checksums': entries | join(',')}) %}
{% endmacro %}


{# All the checksums of a stored row that are about code that ran: short, by unique id. #}
{% macro _checksums_of(row) %}
    {% set checksums = dict(modules.re.findall('([^,]+) ([0-9a-f]{8})(?:,|$)', row.other_checksums or '')) %}
    {% if row.checksum and row.resource_type != 'test' %}
        {% do checksums.update({row.unique_id: row.checksum[:8]}) %}
    {% endif %}
    {{ return(checksums) }}
{% endmacro %}
