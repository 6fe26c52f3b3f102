{#
    A query for `rows` with a column for each of `shares`, such as {'middle': 0.5}: that quantile of `expression`
    among the rows with the same `keys`. It works by rank, since warehouses share no function for it. Nulls are left
    out.
#}
{% macro _with_quantiles(rows, expression, keys, shares) -%}
    {%- set prefix = shares | list | first -%}
    select
        *,
        {% for name, share in shares.items() -%}
        avg(case
            when {{ prefix }}_rank - {{ share }} * {{ prefix }}_count between 0 and 1 then {{ expression }}
        end) over (partition by {{ keys }}) as {{ name }}{{ ',' if not loop.last }}
        {% endfor %}
    from (
        select
            *,
            row_number() over (partition by {{ keys }} order by {{ expression }} nulls last) as {{ prefix }}_rank,
            count({{ expression }}) over (partition by {{ keys }}) as {{ prefix }}_count

        from {{ rows }}
    ) as ranked
{%- endmacro %}


{# Of two quartiles of past changes, the one nearer to `no_change`. If they disagree on the direction, no change. #}
{% macro _steady_change(lower, upper, no_change) -%}
    case
        when {{ lower }} > {{ no_change }} then {{ lower }}
        when {{ upper }} < {{ no_change }} then {{ upper }}
        else {{ no_change }}
    end
{%- endmacro %}
