<?xml version="1.0" encoding="UTF-8"?>
<tileset version="1.8" name="sheet" tilewidth="8" tileheight="8" tilecount="8" columns="4">
 <image source="sheet.png" width="32" height="16"/>
</tileset>
