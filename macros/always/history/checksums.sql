{#
    A row's `checksum` is that of the model that it builds or tests. Other code has no row: a singular test, an
    ephemeral model, a macro. `other_checksums` lists what a node ran of it, each as a unique id, a space and a short
    checksum.
#}
{% macro _add_other_checksums(rows, nodes) %}
    {%- set of_macros = {} %}
    {%- for row in rows %}
        {%- set node = nodes[row['unique_id']] %}
        {%- set called = node.depends_on.macros or [] %}
        {%- set key = called | join %}
        {%- if key not in of_macros %}
            {%- do of_macros.update({key: hindsight._macro_checksums(called) if called else []}) %}
        {%- endif %}

        {%- set is_singular = row['resource_type'] == 'test' and not row['generic_name'] %}
        {%- set has_inlined = row['resource_type'] != 'test' and node.extra_ctes %}
        {%- set of_files = hindsight._file_checksums(node, is_singular) if is_singular or has_inlined else [] %}
        {%- do row.update({'other_checksums': (of_files + of_macros[key]) | join(',')}) if of_files or of_macros[key] %}
    {%- endfor %}
{% endmacro %}


{% macro _file_checksums(node, with_own) %}
    {%- set entries = [node.unique_id ~ ' ' ~ node.checksum.checksum[:8]] if with_own and node.checksum else [] %}
    {%- for unique_id in hindsight._inlined_ids(node) %}
        {%- set inlined = graph.nodes[unique_id] %}
        {%- do entries.append(unique_id ~ ' ' ~ inlined.checksum.checksum[:8]) %}
        {%- do entries.extend(hindsight._macro_checksums(inlined.depends_on.macros)) %}
    {%- endfor %}
    {{- return(entries) }}
{% endmacro %}


{% macro _macro_checksums(unique_ids) %}
    {%- set entries = [] %}
    {%- for unique_id, code in hindsight._macro_codes(unique_ids).items() if code %}
        {%- do entries.append(unique_id ~ ' ' ~ hindsight._code_checksum(code)) %}
    {%- endfor %}
    {{- return(entries) }}
{% endmacro %}


{# A checkout on Windows has other line ends. #}
{% macro _code_checksum(code) %}
    {{- return(local_md5(code | replace('\r', ''))[:8]) }}
{% endmacro %}


{# All the checksums of a stored row that are about code that ran: short, by unique id. #}
{% macro _checksums_of(row) %}
    {% set checksums = dict(modules.re.findall('([^,]+) ([0-9a-f]{8})(?:,|$)', row.other_checksums or '')) %}
    {% if row.checksum and row.resource_type != 'test' %}
        {% do checksums.update({row.unique_id: row.checksum[:8]}) %}
    {% endif %}
    {{ return(checksums) }}
{% endmacro %}
