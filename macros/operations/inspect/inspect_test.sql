{% macro inspect_test(test=none, limit=none, columns=none, stored=none) %}
    {% if not execute %}
        {{ return('') }}
    {% endif %}

    {% do hindsight._check_arguments('inspect_test', kwargs) %}
    {% set name = hindsight._read_value('test', test, {'kind': 'text', 'required': true}) %}
    {% set options = {
        'limit': hindsight._read_value('limit', limit, {'kind': 'integer', 'default': 10, 'min': 1, 'max': 1000}),
        'columns': hindsight._read_value('columns', columns, {'kind': 'list', 'default': []}),
        'stored': hindsight._read_value('stored', stored, {'kind': 'boolean'}),
    } %}
    {% do hindsight._require_support() %}

    {% set node = hindsight._find_test(name) %}
    {% if node.resource_type == 'unit_test' %}
        {# Unit tests of two models can have one name. In a selector, a space would start another. #}
        {% set selector = hindsight._shell_word(node.fqn | join('.') | replace(' ', '?')) %}
        {% set command = hindsight._dbt_command('test', '--select ' ~ selector) %}
        {% do print('This is a unit test. To see how its rows differ: ' ~ command) %}
    {% elif options.stored %}
        {% do hindsight._show_requested_failures(node, options) %}
    {% else %}
        {% do hindsight._show_failing_rows(node, options) %}
    {% endif %}
    {% if hindsight._monitor_name(node) %}
        {% do hindsight._print_readings(node) %}
    {% endif %}
{% endmacro %}


{% macro _show_failing_rows(node, options) %}
    {% set test = hindsight._compile_test(node) %}
    {% set recipe = hindsight._whole_rows_recipe(test) %}
    {% set may_use_stored = options.stored is none %}
    {% if may_use_stored and hindsight._show_current_failures(test, recipe, options) %}
        {{ return('') }}
    {% endif %}

    {% do print(hindsight._what_it_reads(test)) %}
    {% do hindsight._require_tested_relation(test) %}
    {% if not recipe %}
        {% set count = hindsight._show_own_rows(test, options) %}
    {% elif 'key' in recipe %}
        {% set count = hindsight._show_duplicates(test, recipe, options) %}
    {% else %}
        {% set count = hindsight._show_offending_rows(test, recipe, options) %}
    {% endif %}

    {% if may_use_stored and not count %}
        {% do hindsight._show_earlier_failures(node, options) %}
    {% endif %}
{% endmacro %}


{% macro _find_test(wanted) %}
    {% set unit_tests = graph.get('unit_tests', {}) %}
    {% set names = {} %}
    {% set matches = [] %}
    {% for unique_id in graph.nodes.keys() | list + unit_tests.keys() | list %}
        {% set parts = unique_id.split('.') %}
        {% if parts[0] in ['test', 'unit_test'] %}
            {% set name = parts[2] if parts[0] == 'test' else parts[-1] %}
            {% do names.update({name: true}) %}
            {% if wanted | lower in [unique_id | lower, name | lower] %}
                {% do matches.append(unique_id) %}
            {% endif %}
        {% endif %}
    {% endfor %}

    {% if matches | length == 1 %}
        {{ return(graph.nodes.get(matches[0]) or unit_tests[matches[0]]) }}
    {% elif matches %}
        {% set choices = [] %}
        {% for unique_id in matches | sort %}
            {% set tested_id = hindsight._tested_id(graph.nodes.get(unique_id) or unit_tests[unique_id]) %}
            {% do choices.append(unique_id ~ (' (on ' ~ hindsight._short_name(tested_id) ~ ')' if tested_id else '')) %}
        {% endfor %}
        {% do hindsight._fail(
            'several tests are called "' ~ wanted ~ '". Give one of these ids:\n  ' ~ choices | join('\n  ')
        ) %}
    {% endif %}

    {% set near = hindsight._nearest_names(wanted, names)[:5] | join('\n  ') %}
    {% set hint = 'Did you mean:\n  ' ~ near if near else 'To list the tests: dbt ls --resource-type test' %}
    {% do hindsight._fail('there is no test called "' ~ wanted ~ '". ' ~ hint) %}
{% endmacro %}
