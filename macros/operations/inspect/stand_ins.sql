{# What a test's Jinja gets instead of the operation's own ref, var, config and get_where_subquery. #}

{% macro _stand_in_ref() %}
    {% set inspection = hindsight._inspection() %}
    {% set version = kwargs.get('version') or kwargs.get('v') %}
    {% set matches = [] %}
    {% for input in inspection.inputs.values() if input.node.resource_type != 'source' %}
        {% set node = input.node %}
        {% set is_in_package = varargs | length == 1 or node.package_name == varargs[0] %}
        {% set is_version = not node.version or node.version | string == (version or node.latest_version) | string %}
        {% if node.name == varargs[-1] and is_in_package and is_version %}
            {% do matches.append(input) %}
        {% endif %}
    {% endfor %}

    {% if not matches %}
        {% do hindsight._fail(
            inspection.node.name ~ " calls ref('" ~ varargs[-1] ~ "'), which dbt did not see while parsing."
            ~ ' Name it in a "-- depends_on:" comment, or pass the --vars that the test ran with.'
        ) %}
    {% endif %}
    {% set in_project = matches | selectattr('node.package_name', 'equalto', project_name) | list %}
    {{ return((in_project or matches)[0].relation) }}
{% endmacro %}


{% macro _stand_in_var(name) %}
    {% set scoped_vars = hindsight._inspection().vars %}
    {% if name not in scoped_vars %}
        {{ return(builtins.var(name, *varargs, **kwargs)) }}
    {% endif %}
    {{ return(render(scoped_vars[name]) if scoped_vars[name] is string else scoped_vars[name]) }}
{% endmacro %}


{% macro _stand_in_config() %}
    {{ return(namespace(
        get=hindsight._stand_in_config_get,
        require=hindsight._stand_in_config_get,
        meta_get=hindsight._stand_in_meta_get
    )) }}
{% endmacro %}


{% macro _stand_in_config_get(name, default=none, validator=none) %}
    {% set value = hindsight._inspection().node.config.get(name) %}
    {{ return(default if value is none else value) }}
{% endmacro %}


{% macro _stand_in_meta_get(name, default=none, validator=none) %}
    {{ return(hindsight._meta(hindsight._inspection().node).get(name, default)) }}
{% endmacro %}


{% macro _stand_in_where_subquery(relation) %}
    {% set node = hindsight._inspection().node %}
    {% set name = 'get_where_subquery' %}
    {% set override = name if hindsight._project_macro_code(name) else hindsight._project_override(name) %}
    {% if override and hindsight._is_dbt_1() %}
        {% set stand_ins = {'config': hindsight._stand_in_config(), 'hindsight_relation': relation} %}
        {% set call = project_name ~ '.' ~ override ~ '(hindsight_relation)' %}
        {% set code = "{% do hindsight._inspection().update({'rows': " ~ call ~ '}) %}' %}
        {% do hindsight._render_with_context(node.package_name, code, stand_ins) %}
        {{ return(hindsight._inspection().rows) }}
    {% elif not node.config.where %}
        {{ return(relation) }}
    {% elif override %}
        {% do hindsight._fail(
            'on dbt 2.0, inspect_test cannot give the "where" of a test to your get_where_subquery.'
            ~ ' To see the rows, select the test in dbt show.'
        ) %}
    {% endif %}
    {# The line break ends any comment in the filter. #}
    {{ return('(select * from ' ~ relation ~ ' where ' ~ node.config.where ~ '\n) dbt_subquery') }}
{% endmacro %}


{# The name of the project's own version of a dispatched macro, or none. #}
{% macro _project_override(name) %}
    {% for prefix in [adapter.type() ~ '__', 'default__'] if hindsight._project_macro_code(prefix ~ name) %}
        {{ return(prefix ~ name) }}
    {% endfor %}
    {{ return(none) }}
{% endmacro %}
