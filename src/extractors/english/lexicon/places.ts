import { fold } from "../../text/terms/fold.js";

const REGIONS = `England, Scotland, Wales, Northern Ireland, Korea, Alabama, Alaska, Arizona, Arkansas,
  California, Colorado, Connecticut, Delaware, Florida, Hawaii, Idaho, Illinois, Indiana, Iowa, Kansas, Kentucky,
  Louisiana, Maine, Maryland, Massachusetts, Michigan, Minnesota, Mississippi, Missouri, Montana, Nebraska, Nevada,
  New Hampshire, New Jersey, New Mexico, North Carolina, North Dakota, Ohio, Oklahoma, Oregon, Pennsylvania,
  Rhode Island, South Carolina, South Dakota, Tennessee, Texas, Utah, Vermont, Virginia, West Virginia, Wisconsin,
  Wyoming, Ontario, Quebec, Alberta, British Columbia, Queensland, Bavaria, Catalonia, Tuscany, Flanders, Bay Area, Silicon Valley,
  New England, Midwest, Pacific Northwest, East Coast, West Coast, Midlands, Yorkshire, Cornwall, Devon, Kent, Essex, Sussex,
  Norfolk, Somerset, Cumbria, Brittany, Normandy, Provence, Andalusia, Algarve, Sicily, Kerala, Goa, Bali, Tasmania`;

const CONTINENTS = "Europe, Asia, Africa, North America, South America, Scandinavia";

/** A place, then its other names. */
const ALIASES = `United States, US, USA, America, States|United Kingdom, UK, Britain, Great Britain|Netherlands, Holland
  New York, NYC, New York City|San Francisco, SF|Los Angeles, LA
  Munich, Munchen|Cologne, Koln|Vienna, Wien|Lisbon, Lisboa|Rome, Roma|Milan, Milano|Prague, Praha
  Ghent, Gent|Mumbai, Bombay|Bangalore, Bengaluru|Kyiv, Kiev|Philadelphia, Philly|Washington, DC, Washington DC`;

/** Cities so large that people name their district instead, each with its best known. */
const CITIES = `New York: Brooklyn, Manhattan, Queens, Bronx, Harlem, Williamsburg, Astoria, Bushwick, Park Slope
  London: Camden, Hackney, Islington, Shoreditch, Brixton, Clapham, Peckham, Greenwich, Notting Hill
  Berlin: Kreuzberg, Neukolln, Mitte, Prenzlauer Berg, Friedrichshain, Charlottenburg, Schoneberg
  Paris: Montmartre, Marais, Belleville|Tokyo: Shibuya, Shinjuku, Setagaya, Meguro|Seoul: Gangnam, Itaewon
  San Francisco: Mission, SoMa, Castro, Noe Valley|Los Angeles: Hollywood, Silver Lake, Echo Park
  Chicago: Wicker Park, Lincoln Park, Logan Square|Seattle: Ballard, Capitol Hill|Boston: Back Bay, Dorchester
  Lisbon: Alfama, Belem|Madrid: Malasana, Lavapies|Barcelona: Gracia, Eixample|Rome: Trastevere|Munich: Schwabing
  Amsterdam: Jordaan, De Pijp|Stockholm: Sodermalm|Sydney: Bondi, Surry Hills|Melbourne: Fitzroy, St Kilda
  Mumbai: Bandra, Andheri|Bangalore: Koramangala, Indiranagar|Toronto|Montreal|Vancouver|Hamburg|Vienna|Milan|Istanbul
  Delhi|Beijing|Shanghai|Bangkok|Mexico City|Sao Paulo|Buenos Aires|Cairo|Lagos|Moscow|Philadelphia|Houston|Dublin`;

/** Towns that are no part of one of those cities. The time zone names add several hundred. */
const TOWNS = `Aarhus, Aberdeen, Abu Dhabi, Albuquerque, Ankara, Antwerp, Atlanta, Austin, Baltimore, Basel, Bath, Belfast,
  Bergen, Bern, Bilbao, Birmingham, Bologna, Bonn, Bordeaux, Boulder, Braga, Bremen, Brighton, Bristol, Brno, Bruges,
  Busan, Calgary, Cambridge, Canberra, Cape Town, Cardiff, Charlotte, Chennai, Cincinnati, Cleveland, Coimbra, Cologne,
  Columbus, Cork, Dallas, Delft, Dresden, Dusseldorf, Edinburgh, Eindhoven, Faro, Florence, Frankfurt, Fukuoka, Galway,
  Gdansk, Geneva, Genoa, Ghent, Glasgow, Gothenburg, Granada, Graz, Guadalajara, Hague, Hangzhou, Hanoi, Hanover,
  Hyderabad, Kansas City, Kolkata, Krakow, Kyiv, Kyoto, Las Vegas, Lausanne, Leeds, Leipzig, Leuven, Lille, Liverpool,
  Lyon, Madison, Malaga, Malmo, Manchester, Marseille, Medellin, Memphis, Miami, Milwaukee, Minneapolis, Nantes, Naples,
  Nashville, New Orleans, Newcastle, Nice, Nottingham, Oakland, Orlando, Osaka, Ottawa, Oxford, Pittsburgh, Portland,
  Porto, Pune, Raleigh, Rio, Rio de Janeiro, Rotterdam, Sacramento, Salt Lake City, Salzburg, San Antonio, San Diego,
  San Jose, Seville, Sheffield, Shenzhen, St Louis, Stuttgart, Tampa, Tampere, Tel Aviv, Toulouse, Trondheim, Tucson,
  Turin, Turku, Utrecht, Valencia, Venice, Washington, Wellington, Wroclaw, York,
  Bradford, Bournemouth, Canterbury, Carlisle, Cheltenham, Chester, Colchester, Coventry, Derby, Derry, Doncaster, Dundee,
  Durham, Exeter, Gloucester, Harrogate, Huddersfield, Hull, Inverness, Ipswich, Lancaster, Leicester, Limerick, Lincoln,
  Luton, Margate, Middlesbrough, Milton Keynes, Newport, Northampton, Norwich, Peterborough, Plymouth, Portsmouth, Preston,
  Reading, Salford, Southampton, Stirling, Stockport, Stoke, Sunderland, Swansea, Swindon, Waterford, Wigan, Wolverhampton,
  Aachen, Aalborg, Alicante, Almere, Arnhem, Augsburg, Bari, Breda, Cadiz, Catania, Cluj, Cordoba, Debrecen, Dortmund,
  Espoo, Essen, Freiburg, Grenoble, Groningen, Haarlem, Heidelberg, Innsbruck, Izmir, Antalya, Karlsruhe, Katowice, Kaunas,
  Kharkiv, Kiel, Leiden, Liege, Linz, Lodz, Lucerne, Lund, Lviv, Maastricht, Mainz, Mannheim, Montpellier, Munster, Murcia,
  Nijmegen, Novi Sad, Nuremberg, Odense, Odesa, Oulu, Padua, Palermo, Palma, Pisa, Plovdiv, Potsdam, Poznan, Rennes,
  St Petersburg, Split, Stavanger, Strasbourg, Tartu, Thessaloniki, Tilburg, Tromso, Uppsala, Verona, Vigo, Zaragoza,
  Akron, Albany, Ann Arbor, Arlington, Asheville, Baton Rouge, Berkeley, Buffalo, Burlington, Charleston, Chattanooga,
  Colorado Springs, Dayton, Des Moines, Duluth, El Paso, Eugene, Fort Worth, Fresno, Grand Rapids, Hartford, Jacksonville,
  Jersey City, Knoxville, Lexington, Little Rock, Long Beach, Mesa, Newark, Oklahoma City, Omaha, Palo Alto, Pasadena,
  Providence, Reno, Richmond, Rochester, Santa Barbara, Santa Cruz, Santa Fe, Savannah, Scottsdale, Spokane, Springfield,
  St Paul, Syracuse, Tacoma, Tallahassee, Toledo, Tulsa, Wichita, Hamilton, Kelowna, Kingston, Mississauga, Quebec City,
  Saskatoon, Victoria, Waterloo, Barranquilla, Belo Horizonte, Brasilia, Cali, Cartagena, Curitiba, Cusco, Florianopolis,
  Oaxaca, Porto Alegre, Puebla, Queretaro, Quito, Rosario, Salvador, Valparaiso, Abuja, Alexandria, Durban, Enugu, Haifa,
  Ibadan, Jeddah, Kano, Kisumu, Kumasi, Marrakesh, Mombasa, Port Harcourt, Pretoria, Rabat, Doha, Sharjah,
  Ahmedabad, Bhopal, Chandigarh, Coimbatore, Gurgaon, Indore, Islamabad, Jaipur, Kochi, Lahore, Lucknow, Mysore, Nagpur,
  Noida, Bandung, Cebu, Chengdu, Chiang Mai, Da Nang, Davao, Guangzhou, Incheon, Kobe, Nagoya, Nanjing, Penang, Saigon,
  Sapporo, Surabaya, Wuhan, Yokohama, Cairns, Christchurch, Dunedin, Geelong, Gold Coast, Wollongong`;

export interface Place {
  /** Its usual name. */
  name: string;
  size: "continent" | "country" | "region" | "town" | "district";
  /** The large city that a district is a part of. */
  city?: string;
}

const keyFor = (name: string) =>
  fold(name)
    .toLowerCase()
    .replace(/^\s*the |\./g, "")
    .trim();

let places: Map<string, Place> | undefined;

function knownPlaces(): Map<string, Place> {
  const found = new Map<string, Place>();
  const add = (names: string, size: Place["size"], city?: string) => {
    for (const name of names.split(",")) if (name) found.set(keyFor(name), { name: name.trim(), size, city });
  };
  for (const zone of Intl.supportedValuesOf("timeZone")) add(zone.replace(/.*\//, "").replaceAll("_", " "), "town");
  add(TOWNS, "town");
  const countries = new Intl.DisplayNames("en", { type: "region", fallback: "none" });
  const letters = [..."ABCDEFGHIJKLMNOPQRSTUVWXYZ"];
  for (const code of letters.flatMap((first) => letters.map((second) => first + second))) {
    add(countries.of(code) ?? "", "country");
  }
  add(REGIONS, "region");
  add(CONTINENTS, "continent");
  for (const line of CITIES.split(/[|\n]/)) {
    const [city = "", districts = ""] = line.split(":");
    add(city, "town");
    add(districts, "district", city.trim());
  }
  for (const line of ALIASES.split(/[|\n]/)) {
    const [name = "", ...others] = line.trim().split(", ");
    const place = found.get(keyFor(name)) ?? { name, size: "town" };
    for (const other of [name, ...others]) found.set(keyFor(other), place);
  }
  return found;
}

/** The well-known place of that name, in any case. */
export function placeOf(name: string): Place | undefined {
  places ??= knownPlaces();
  return places.get(keyFor(name));
}
