{% macro suggest_monitors(select=none) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('suggest_monitors', kwargs) %}
    {% do hindsight._require_support() %}
    {% set selectors = hindsight._read_value('select', select, {'kind': 'list', 'default': []}) %}
    {% set tables = hindsight._buildable_nodes() | rejectattr('resource_type', 'equalto', 'seed') | list
        + graph.sources.values() | sort(attribute='unique_id') | list %}
    {% set selected = hindsight._selected_nodes(selectors, tables, 'model, snapshot or source') if selectors
        else tables | selectattr('package_name', 'equalto', project_name) | list %}

    {% set watched = [] %}
    {% for unique_id in graph.nodes.keys() if unique_id.startswith('test.') %}
        {% set test = graph.nodes[unique_id] %}
        {% do watched.append(hindsight._tested_id(test)) if hindsight._monitor_name(test) == 'anomalies' %}
    {% endfor %}
    {% set nodes = selected | rejectattr('unique_id', 'in', watched) | list %}
    {% set own = nodes | selectattr('package_name', 'equalto', project_name) | list %}
    {% set of_packages = nodes | rejectattr('package_name', 'equalto', project_name) | list %}

    {% set parts = [
        hindsight._suggested_yaml(own) if own else none,
        hindsight._suggested_files(of_packages) if of_packages else none,
        '# Watched already: ' ~ hindsight._count_text(selected | length - nodes | length, 'table') ~ '.'
            if nodes | length < selected | length else none,
    ] %}
    {% set no_tables = '# This project has no table of its own. Give select, as in package:NAME.' %}
    {% do print(parts | select | join('\n\n') or no_tables) %}
{% endmacro %}


{% macro _suggested_yaml(nodes) %}
    {% set lines = ['# If a table has an entry in your YAML already, add its test there.'] %}
    {% for kind in ['model', 'snapshot'] %}
        {# The versions of a model share one entry. #}
        {% set of_kind = nodes | selectattr('resource_type', 'equalto', kind) %}
        {% for node in of_kind | unique(attribute='name', case_sensitive=true) %}
            {% do lines.append(kind ~ 's:') if loop.first %}
            {% do lines.extend(hindsight._suggested_entry(node, '  ')) %}
        {% endfor %}
    {% endfor %}

    {% for source_name, tables in nodes | selectattr('resource_type', 'equalto', 'source') | groupby('source_name') %}
        {% do lines.append('sources:') if loop.first %}
        {% do lines.extend(['  - name: ' ~ hindsight._yaml_text(source_name), '    tables:']) %}
        {% for node in tables %}
            {% do lines.extend(hindsight._suggested_entry(node, '      ')) %}
        {% endfor %}
    {% endfor %}
    {{ return(lines | join('\n')) }}
{% endmacro %}


{% macro _suggested_entry(node, indent) %}
    {% set time = hindsight._suggested_time(node) %}
    {% set arguments = '{timestamp_column: ' ~ hindsight._yaml_text(time.column) ~ '}' if time.column else none %}
    {% set is_before_1_10_8 = modules.re.match('1\\.(9\\.|10\\.[0-7](?![0-9]))', dbt_version) %}
    {% set settings = arguments if is_before_1_10_8 or not arguments else '{arguments: ' ~ arguments ~ '}' %}
    {% set file = node.original_file_path if node.source_name else (node.patch_path or '').split('://')[-1] %}
    {{ return([
        indent ~ '- name: ' ~ hindsight._yaml_text(node.name) ~ ('  # in ' ~ file if file else ''),
        indent ~ '  data_tests:',
        indent ~ '    - hindsight.anomalies' ~ (': ' ~ settings if settings else '  # ' ~ time.note),
    ]) }}
{% endmacro %}


{# A singular test needs no YAML entry, which a package's table has elsewhere. Packages have many unused tables. #}
{% macro _suggested_files(nodes) %}
    {% set commands = [] %}
    {% for node in nodes %}
        {% set time = hindsight._suggested_time(node) %}
        {% set is_source = node.resource_type == 'source' %}
        {% set arguments = [
            ('source(' ~ tojson(node.source_name) if is_source else 'ref(' ~ tojson(node.package_name))
                ~ ', ' ~ tojson(node.name) ~ (', version=' ~ tojson(node.version) if node.version else '') ~ ')',
            'timestamp_column=' ~ tojson(time.column) if time.column else none,
        ] %}
        {% set call = '{{ hindsight.test_anomalies(' ~ arguments | select | join(', ') ~ ') }}' %}
        {% set file = 'tests/' ~ modules.re.sub('\\W', '_', hindsight._short_name(node.unique_id)) ~ '_anomalies.sql' %}
        {% do commands.append('echo ' ~ hindsight._shell_word(call) ~ ' > ' ~ file) if not time.is_absent %}
    {% endfor %}

    {% set absent = hindsight._count_text(nodes | length - commands | length, 'table') %}
    {% set start = ['# Tables of packages get a test file each. Paste this into a shell.', 'mkdir -p tests'] %}
    {% set end = ['# Not in the warehouse: ' ~ absent ~ '.'] if commands | length < nodes | length else [] %}
    {{ return(((start if commands else []) + commands + end) | join('\n')) }}
{% endmacro %}


{# YAML reads some bare words as true, false or null. #}
{% macro _yaml_text(text) %}
    {% set is_plain = modules.re.match('^(?!(?:y|n|yes|no|on|off|true|false|null)$)[a-z_][a-z0-9_]*$', text | lower) %}
    {{ return(text if is_plain else tojson(text)) }}
{% endmacro %}
