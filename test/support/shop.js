// A small Django shop with a page's script, and all that lies around an application's own code.
const each = (names, make) => Object.fromEntries(names.flatMap(make));
const CARRIERS = ["zephyr", "albatross", "bison", "condor", "dingo", "egret", "ferret", "gecko", "heron", "ibex"];

export const SHOP = {
  "shop/__init__.py": "",
  "shop/settings.py": 'ROOT_URLCONF = "shop.urls"\nINSTALLED_APPS = ["shop.orders"]\n',
  "shop/urls.py": `from django.urls import path
from shop.orders import views
urlpatterns = [
    path("api/orders/new/", views.place),
    path("api/orders/<int:pk>/", views.detail),
    path("people/", views.people),
]
`,
  "shop/orders/__init__.py": "",
  "shop/orders/models.py": `from django.db import models
class Customer(models.Model):
    name = models.CharField(max_length=40)
class Order(models.Model):
    customer = models.ForeignKey(Customer, models.CASCADE)
    total = models.IntegerField()
    state = models.CharField(max_length=9)
`,
  "shop/orders/store.py": `from shop.orders.models import Order
def keep(amount):
    return Order.objects.create(total=amount)
`,
  "shop/orders/views.py": `from django.shortcuts import render
from shop.orders.models import Customer, Order
from shop.orders.store import keep
def guarded(view):
    def inner(request):
        return view(request)
    return inner
@guarded
def place(request):
    return keep(request.POST["amount"])
@guarded
def detail(request, pk):
    # Rounds the discount.
    discount = round(Order.objects.filter(state="open").count() / 3)
    return render(request, "sheet.html", {"off": discount})
@guarded
def people(request):
    return Customer.objects.filter(name="a")
`,
  "shop/orders/management/commands/expire.py": `from django.core.management.base import BaseCommand
from shop.orders.models import Order
class Command(BaseCommand):
    def handle(self):
        Order.objects.update(state="old")
`,
  "shop/orders/tests/test_views.py": `from django.test import TestCase
class Pages(TestCase):
    def test_one(self):
        self.client.get("/api/orders/7/")
    def test_other(self):
        self.client.get("/people/")
`,
  "shop/orders/migrations/__init__.py": "",
  ...each(["0001_initial", "0002_state"], (name) => [
    [`shop/orders/migrations/${name}.py`, "from shop.orders.store import keep\ndef round_discount():\n    keep(0)\n"],
  ]),
  "shop/reports/monthly.py": `def report_parcel_weight(parcel):
    """Reports the weight of a parcel in the label."""
    label = parcel.label
    return label.report(parcel.weight)
`,
  ...each(CARRIERS, (name) => [[`shop/carriers/${name}/client.py`, `def send(parcel):\n    return "${name}", parcel.label\n`]]),
  "templates/sheet.html": '<p class="wide">{{ off }}</p>\n',
  "static/site.css": Array.from({ length: 300 }, (_, index) => `.wide${index || ""} { color: red }\n`).join(""),
  "static/basket.js": `function basketDialog() {
  button({ onCheckout: () => submit() });
}
function submit() {
  return fetch("/api/orders/new/", { method: "POST" });
}
`,
  ...each(["de", "fr", "pt_BR"], (code) => [[`lang/${code}/words.py`, "WORDS = 1\n".repeat(200)]]),
  "web/editor/quill/LICENSE": "MIT\n",
  "web/editor/quill/core.js": "export function draw() {}\n".repeat(200),
};
