<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" tiledversion="1.8.2" name="deadreckon" tilewidth="25" tileheight="25" tilecount="10" columns="10" objectalignment="center">
 <image source="../tiles.png" width="250" height="25"/>
 <tile id="0" type="wall"/>
 <tile id="1" type="spawn"/>
 <tile id="2" type="spawn">
  <properties>
   <property name="team" type="int" value="1"/>
  </properties>
 </tile>
 <tile id="3" type="spawn">
  <properties>
   <property name="team" type="int" value="2"/>
  </properties>
 </tile>
 <tile id="4" type="nest"/>
 <tile id="5" type="turret"/>
 <tile id="6" type="pickup">
  <properties>
   <property name="item" value="health"/>
  </properties>
 </tile>
 <tile id="7" type="pickup">
  <properties>
   <property name="item" value="scatter"/>
  </properties>
 </tile>
 <tile id="8" type="pickup">
  <properties>
   <property name="item" value="rocket"/>
  </properties>
 </tile>
 <tile id="9" type="pickup">
  <properties>
   <property name="item" value="rail"/>
  </properties>
 </tile>
</tileset>
