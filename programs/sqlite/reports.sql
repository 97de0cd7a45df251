select region, count(*), sum(cents)
from orders join customers on customers.id = customer
group by region order by 3 desc limit 3;

select max(running) from (
    select sum(cents) over (partition by item order by day, id rows 5 preceding) as running
    from orders
);

select count(distinct substr(name, 10, 3) || day)
from customers join orders on customers.id = customer
where name like '%a%';
